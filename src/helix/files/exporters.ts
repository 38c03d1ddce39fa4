import { InputError } from '../../diagnostics/index.js';
import type { Brush } from '../../paint/brushes/brush.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { fillRect } from '../../paint/painter/fill.js';
import type { Model3D, Visual3D } from '../../scene/index.js';
import { FrameworkElement } from '../../ui/core/framework-element.js';
import { rectOf } from '../../ui/core/layout-values.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';
import { type FilePlatform, filePlatform } from './file-platform.js';

const PICTURE = /\.(png|jpe?g|webp)$/i;

function savingPlatform(fileName: string): Required<FilePlatform> {
  const platform = filePlatform();
  if (platform?.saveModel) return platform as Required<FilePlatform>;
  throw new InputError(`the file ${fileName} cannot be written from here`, {
    wayOut:
      "In Node, import 'viewport3d/node' first. In a page, get a model's bytes from writeModel in 'viewport3d/formats'.",
  });
}

/** Shows a viewport's scene, without its captions, and leaves the viewport where it is in its own tree. */
class SceneView extends FrameworkElement {
  constructor(
    private readonly source: Viewport3D,
    private readonly background: Brush | null,
  ) {
    super({ width: source.viewRect.width || NaN, height: source.viewRect.height || NaN });
  }

  override onRender(context: DrawingContext): void {
    fillRect(context, this.background, rectOf(this.renderSize));
    context.drawViewport(this.source, rectOf(this.renderSize));
  }
}

/** Writes a picture of a viewport's scene, `scale` times as wide as the viewport. With no background it is transparent. */
export async function saveBitmap(
  viewport: Viewport3D,
  fileName: string,
  background: Brush | null = null,
  scale = 1,
): Promise<void> {
  await savingPlatform(fileName).savePicture(new SceneView(viewport, background), fileName, scale);
}

/** Writes a picture or a model file, as the name's extension says. */
export async function exportViewport(
  source: Viewport3D | Visual3D | Model3D,
  fileName: string,
  background: Brush | null = null,
): Promise<void> {
  if (PICTURE.test(fileName)) {
    if (!(source instanceof Viewport3D))
      throw new InputError(`only a viewport can be exported as the picture ${fileName}`);
    return saveBitmap(source, fileName, background, 2);
  }
  try {
    await savingPlatform(fileName).saveModel(source, fileName);
  } finally {
    // Writing lays a viewport out by itself, so its window must lay it out again.
    if (source instanceof Viewport3D) source.touch('layout');
  }
}

/** Writes a viewport, a visual or a model to a file. Where C# takes a stream, this takes the file's name. */
export interface IExporter {
  export(source: Viewport3D | Visual3D | Model3D, fileName: string): Promise<void>;
}

/** Writes the model format or the picture that the file's extension names. */
export class Exporter implements IExporter {
  /** The background of a picture. The default is transparent. */
  background: Brush | null = null;

  /** `path` is the file to write when `export` is given no other. */
  constructor(private readonly path?: string) {}

  export(source: Viewport3D | Visual3D | Model3D, fileName = this.path): Promise<void> {
    if (typeof fileName !== 'string')
      throw new InputError("export takes a file's name where C# takes a stream");
    return exportViewport(source, fileName, this.background);
  }
}

/** Helix's list of the files that can be written. */
export const Exporters = {
  defaultExtension: '.png',
  /** The formats, written as a Windows file dialog's filter. */
  filter:
    'Pictures (*.png;*.jpg;*.webp)|*.png;*.jpg;*.webp|XAML (*.xaml)|*.xaml|Wavefront (*.obj)|*.obj|STL (*.stl)|*.stl|glTF (*.glb;*.gltf)|*.glb;*.gltf',
  create: (path: string): Exporter => new Exporter(path),
} as const;
