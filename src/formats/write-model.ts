import { InputError, type Limits, type Problem } from '../diagnostics/index.js';
import type { Changeable } from '../properties/changeable.js';
import { DependencyObject } from '../properties/index.js';
import { selfAndAncestors, selfAndDescendants } from '../properties/tree.js';
import { readWaitingImages } from '../properties/waiting-images.js';
import { Deformer } from '../scene/asset/deformer.js';
import type { ModelAsset } from '../scene/asset/model-asset.js';
import { NodeTransform3D } from '../scene/asset/node-transform.js';
import { assetsIn } from '../scene/asset/options.js';
import { Extent } from '../scene/extent.js';
import { Visual3D } from '../scene/index.js';
import { anglesOf, studioToModel } from '../scene/views.js';
import type { Renderable } from '../pipeline/renderable.js';
import { limitsFrom } from '../pipeline/options.js';
import { withSceneState, type Overrides } from '../pipeline/scene-state.js';
import { contentGroupsOf, firstViewport } from '../studio/content.js';
import type { CutOption } from '../studio/cut-option.js';
import { hasLights } from '../studio/restyle.js';
import { halfSpacesOf, SectionVisual3D } from '../studio/section.js';
import { cameraFor, defaultUp, Studio } from '../studio/studio.js';
import { UIElement } from '../ui/core/ui-element.js';
import { Viewport3D } from '../ui/core/viewport-3d.js';
import { layOutWindow } from '../pipeline/window.js';
import { Scene } from '../xaml/index.js';
import { writeXaml, type XamlWriteOptions } from '../xaml/write/write-xaml.js';
import { formatRow, modelFormatOf, type WrittenFormat } from './model-formats.js';
import { type ImageTools, ONE_MOMENT, WriteContext, type Writer, type WrittenFile } from './write/context.js';
import { WpfMaterials } from './write/wpf-materials.js';

/** The options of `writeModel`. */
export interface WriteModelOptions extends XamlWriteOptions, Overrides {
  readonly format: WrittenFormat;
  /** The file's name, after which its companions are named. */
  readonly name: string;
  readonly images: ImageTools;
  /** The moment to write, in seconds since the scene loaded. Without it, glTF keeps the scene's motion. */
  readonly time?: number;
  /** Writes a capped section, such as "x=0.5". It is the section that `render` shows by default. */
  readonly cut?: CutOption;
  readonly limits?: Partial<Limits>;
}

/** What `writeModel` made. */
export interface WrittenModel {
  /** The model, and then its companions: materials, buffers, textures. */
  readonly files: readonly WrittenFile[];
  /** What the format could not carry. */
  readonly warnings: readonly Problem[];
}

const WRITERS: Readonly<Record<Exclude<WrittenFormat, 'xaml'>, () => Promise<Writer>>> = {
  glb: async () => (await import('./write/gltf.js')).writeGlb,
  gltf: async () => (await import('./write/gltf.js')).writeGltf,
  obj: async () => (await import('./write/obj.js')).write,
  stl: async () => (await import('./write/stl.js')).write,
  '3mf': async () => (await import('./write/3mf.js')).write,
};

/** The shape of the picture for which a model is framed in XAML. */
const ASPECT_RATIO = 4 / 3;

/** Writes a scene's 3D content on any platform. Coordinates stay as they are, and so do units and axes. */
export async function writeModel(source: Renderable, options: WriteModelOptions): Promise<WrittenModel> {
  const { format, name, images } = options;
  const limits = limitsFrom(options.limits);
  const subject = source instanceof Scene ? source.root : source;
  const up = source instanceof Scene ? source.model?.up : undefined;
  const read = source instanceof Scene ? modelFormatOf(`.${source.model?.format}`) : undefined;
  const writer = format === 'xaml' ? undefined : await WRITERS[format]();

  const isGltf = format === 'glb' || format === 'gltf';
  // A variant's images are decoded when it is first chosen.
  if (options.variant !== undefined)
    await Promise.all(
      withSceneState(subject, options, () => readWaitingImages(subject)).filter((each) => each !== undefined),
    );

  const { context, finish } = withSceneState(subject, options, () => {
    // A viewport may fit its camera and add lights as it is laid out.
    if (subject instanceof UIElement) layOutWindow(subject);
    const whole = contentGroupsOf(subject, limits).flat();
    const shownUp = up ?? defaultUp(subject);
    const { lookDirection } = cameraFor(anglesOf(), studioToModel(shownUp), ASPECT_RATIO);
    const halfSpaces = options.cut ? halfSpacesOf(options.cut, whole, lookDirection) : [];
    const section =
      halfSpaces.length > 0 ? new SectionVisual3D(whole, { halfSpaces, isHatched: false }) : undefined;
    const context = new WriteContext(section ? [section] : whole, name, format, images);
    if (section?.warning) context.warn(section.warning.reason, section.warning.wayOut ?? '');
    if (new Extent(context.nodes).isEmpty)
      throw new InputError('there is nothing to write: the scene has no geometry with a material');
    context.unit = (read && formatRow(read).unit) ?? context.unit;
    reportLeftOut(subject, context);
    const viewport = subject instanceof UIElement ? firstViewport(subject) : undefined;
    if (isGltf && options.time === undefined && !section) context.movingScene = subject;
    else reportAnimations(subject, context);
    if (isGltf && viewport?.camera)
      context.view = {
        camera: viewport.camera,
        aspectRatio: viewport.actualWidth / viewport.actualHeight || ASPECT_RATIO,
      };
    if (!isGltf) {
      if (viewport && (writer ?? options.key !== undefined)) context.leaveOut('the camera');
      if (writer && hasLights(context.nodes)) context.leaveOut('lights');
      for (const asset of assetsIn(subject)) reportGltfOnly(asset, context);
    }
    if (writer) {
      const finish = writer(context);
      if (context.movingScene) reportAnimations(subject, context);
      return { context, finish };
    }
    const stage = () =>
      (section ? undefined : viewport) ??
      new Studio(
        section ?? subject,
        { up: shownUp, shadow: false, keepsUnpainted: true },
        ASPECT_RATIO,
        limits,
      );
    const approximations = new WpfMaterials(context);
    const content = writeXaml(options.key === undefined ? stage() : context.nodes, options, {
      lose: (what) => context.leaveOut(what),
      fileOf: (image) => context.imageFile(image),
      approximate: (material, geometry) => approximations.of(material, geometry),
      bake: (brush, box) => context.imageFile(context.bake([brush], box)),
    });
    return { context, finish: () => Promise.resolve(content) };
  });

  const files = [{ name, content: await finish() }];
  for (const [companion, make] of context.companions) files.push({ name: companion, content: await make() });
  if (up && writer && (up === 'z') !== (format === 'stl' || format === '3mf')) {
    context.warn(
      `the coordinates are unchanged, so ${up.toUpperCase()} is still up, which is unusual for ${format.toUpperCase()}`,
      `Render it with --up ${up}.`,
    );
  }
  return { files, warnings: context.warnings };
}

/** Reports the parts of a glTF model that only glTF can hold. */
function reportGltfOnly(asset: ModelAsset, context: WriteContext): void {
  context.leaveOutMotion(asset);
  if (asset.cameras.length > 0) context.leaveOut("the model's cameras");
  if (asset.variants.length > 0) context.leaveOut('material variants (it holds one)');
  if (asset.copyright) context.leaveOut('the copyright notice');
}

/** Reports the storyboards' animations that the file lacks. A glTF model's own are reported with the model. */
function reportAnimations(subject: Changeable, context: WriteContext): void {
  const { keptAnimations } = context;
  for (const object of selfAndDescendants(subject)) {
    if (
      !(object instanceof DependencyObject) ||
      object instanceof NodeTransform3D ||
      object instanceof Deformer
    )
      continue;
    const isLost = object.allCells().some(({ animation }) => animation) && !keptAnimations.has(object);
    if (keptAnimations.size > 0 && isLost) context.leaveOut("animations of anything but models' transforms");
    if (keptAnimations.size === 0 && (isLost || object.typeName === 'Storyboard'))
      context.leaveOut(ONE_MOMENT);
  }
}

/** Reports what no model format carries: scenery and 2D elements. */
function reportLeftOut(subject: Changeable, context: WriteContext): void {
  const viewport = firstViewport(subject);
  for (const object of selfAndDescendants(subject))
    if (object instanceof Visual3D && object.isScenery) context.leaveOut(`each ${object.typeName}`);
  for (const asset of assetsIn(subject)) for (const what of asset.droppedMetadata) context.leaveOut(what);
  const hosts = new Set(viewport && selfAndAncestors(viewport));
  for (const object of subject instanceof UIElement
    ? selfAndDescendants(subject, (node) => node !== viewport)
    : []) {
    if (object instanceof Viewport3D) context.leaveOut('viewports after the first');
    else if (object instanceof UIElement && !hosts.has(object))
      context.leaveOut('the 2D elements around the viewport');
  }
}
