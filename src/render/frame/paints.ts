import { type Brush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { type Matrix, type Matrix3D, Rect } from '../../math/index.js';
import { DiffuseMaterial, MeshGeometry3D, SpecularMaterial } from '../../scene/index.js';
import { type MaterialLayer, UnlitMaterial } from '../../scene/materials.js';
import { projectedBounds } from '../../scene/projected-box.js';
import { textureBounds } from '../../mesh/mesh-geometry.js';
import type {
  Atlas,
  BrushPaint,
  BrushTarget,
  PlacedMesh,
  Sprite,
  Textured,
} from '../../paint/textures/mapping.js';
import { paintBrush } from '../../paint/textures/brush-paint.js';
import { premultiplied } from '../../paint/pixels.js';
import { prepareMesh } from './frame-mesh.js';
import type { PixelBox, Surface } from './frame.js';
import type { Instances } from './instances.js';
import * as layout from './layout.js';
import { packMaps, type TextureMap } from './maps.js';

/** A paint that depends on the mesh that it covers: its brush is not solid, or it sizes points. */
interface MappedPaint {
  readonly instance: number;
  /** Whether the paint depends on how large the mesh appears. */
  followsView: boolean;
  sprite?: Sprite;
}

type View = Pick<BrushTarget, 'contentPainter'> & {
  readonly projection: Matrix3D;
  readonly toDevice: Matrix;
  /** Undefined if what is off screen needs its paint too. */
  readonly clip: PixelBox | undefined;
};

/** The paint for a brush that makes WPF skip the pass. It adds no colour and writes no depth. */
const SKIPPED: BrushPaint = { tint: [0, 0, 0, 0] };

/** The material layers of a draw list as paint records. Passes share a layer's record if its brush is solid. */
export class Paints {
  /** Frames share these arrays, so a change replaces them. */
  records = new Float32Array(0);
  mapsAndTextures = packMaps(this.records, []);
  surfaces: (Surface | undefined)[] = [];
  /** The material layer of each record. */
  readonly layers: MaterialLayer[] = [];
  private readonly flags: number[] = [];
  private readonly solidIndices = new Map<MaterialLayer, number>();
  private readonly mapped = new Map<number, MappedPaint>();
  private readonly maps = new Map<number, readonly TextureMap[]>();
  private atlas: Atlas | undefined;
  private deviceScale = NaN;

  constructor(private readonly instances: Instances) {}

  /** The index of the record for a material layer on an instance. A record is added if necessary. */
  indexOf(layer: MaterialLayer, instance: number): number {
    const known = this.solidIndices.get(layer);
    if (known !== undefined) return known;
    const index = this.layers.push(layer) - 1;
    this.flags.push(0);
    if (layer.brush instanceof SolidColorBrush && !layer.pointSide) this.solidIndices.set(layer, index);
    else this.mapped.set(index, { instance, followsView: layer.pointSide !== undefined });
    return index;
  }

  /** BLEND_ADD or WRITE_DEPTH, for the passes that use a record. */
  blendFlags(index: number): number {
    return this.flags[index];
  }

  /**
   * Updates the records whose inputs changed after version `since`. Returns true if any record's blend flags
   * changed.
   */
  update(since: number, view: View, viewChanged: boolean, onlyMoved: boolean): boolean {
    const { layers } = this;
    const stale: number[] = [];
    // Line widths are in device pixels.
    const deviceScale = Math.sqrt(Math.abs(view.toDevice.determinant));
    if (deviceScale !== this.deviceScale) since = -1;
    this.deviceScale = deviceScale;
    // If only transforms have changed, thousands of materials need not be visited.
    if (!onlyMoved || since < 0)
      this.solidIndices.forEach((index, layer) => layer.version > since && stale.push(index));
    for (const [index, { instance, followsView }] of this.mapped) {
      const version = Math.max(layers[index].version, this.instances.geometryOf(instance).version);
      if (version > since || (viewChanged && followsView)) stale.push(index);
    }
    if (stale.length === 0) return false;

    const records = new Float32Array(layout.PAINT_SIZE * layers.length);
    records.set(this.records);
    this.records = records;
    this.surfaces = this.surfaces.slice();
    let blendingChanged = false;
    for (const index of stale) {
      const layer = layers[index];
      const mapped = this.mapped.get(index);
      const brush = paintBrush(
        layer.brush as Brush,
        () => new Target(this.instances, mapped as MappedPaint, view),
      );
      writePaint(records, layout.PAINT_SIZE * index, layer, brush ?? SKIPPED);
      records[layout.PAINT_SIZE * index + layout.PAINT_WIDTH] = this.widthOf(index, view);
      const surface = brush && layer.surfaceWith?.(brush);
      const covers = surface || layer instanceof DiffuseMaterial || layer instanceof UnlitMaterial;
      const flags = brush && covers ? layout.WRITE_DEPTH : layout.BLEND_ADD;
      blendingChanged ||= flags !== this.flags[index];
      this.flags[index] = flags;
      const textured = brush?.textured;
      if (surface) this.writeSurface(index, surface);
      else if (textured) this.maps.set(index, mapsFor(textured));
      else this.maps.delete(index);
      if (mapped) mapped.sprite = brush?.sprite;
      this.atlas ??= brush?.sprite?.createAtlas();
    }
    if (this.atlas) this.packSprites(this.atlas);
    this.mapsAndTextures = packMaps(records, [...this.maps]);
    return blendingChanged;
  }

  private packSprites(atlas: Atlas): void {
    const paints = [...this.mapped].filter(([, { sprite }]) => sprite);
    const places = atlas.pack(paints.map(([, { sprite }]) => sprite as Sprite));
    paints.forEach(([index], i) => this.maps.set(index, mapsFor(places[i])));
  }

  /** The width of lines and points in device pixels. */
  private widthOf(index: number, view: View): number {
    const { instances, deviceScale } = this;
    const layer = this.layers[index];
    if (!layer.pointSide) return deviceScale * (layer instanceof UnlitMaterial ? layer.thickness : 1);
    const { instance } = this.mapped.get(index) as MappedPaint;
    return layer.pointSide(
      instances.geometryOf(instance),
      instances.toDevice(instance, view.projection),
      deviceScale,
    );
  }

  private writeSurface(index: number, surface: Surface): void {
    const at = layout.PAINT_SIZE * index;
    this.records[at + layout.PAINT_SHADING] = layout.SHADE_PHYSICAL;
    this.records[at + layout.PAINT_SURFACE_FLAGS] =
      layout.PHYSICAL |
      { Opaque: layout.OPAQUE, Mask: layout.OPAQUE | layout.MASKED, Blend: 0 }[surface.alphaMode];
    this.surfaces[index] = surface;
    this.maps.set(
      index,
      surface.maps.map((map) => ({
        ...map,
        attribute: map.isSecondSet ? layout.ATTRIBUTE_SECOND_COORDINATES : layout.ATTRIBUTE_COORDINATES,
      })),
    );
  }
}

/** The mesh that a mapped paint covers. Reading how it lies on screen makes the paint follow the view. */
class Target implements BrushTarget {
  readonly contentPainter: BrushTarget['contentPainter'];
  readonly uvBounds: Rect;

  constructor(
    private readonly instances: Instances,
    private readonly paint: MappedPaint,
    readonly round: View,
  ) {
    const geometry = instances.geometryOf(paint.instance);
    this.contentPainter = round.contentPainter;
    this.uvBounds = geometry instanceof MeshGeometry3D ? textureBounds(geometry) : new Rect();
  }

  get diagonal(): number {
    const { bounds, toDevice } = this.placed;
    const { width, height, isEmpty } = projectedBounds(bounds, toDevice);
    return isEmpty ? 0 : Math.hypot(width, height);
  }

  get placed(): PlacedMesh {
    const { instances, paint, round } = this;
    paint.followsView = true;
    const { bounds } = prepareMesh(instances.geometryOf(paint.instance));
    return { bounds, toDevice: instances.toDevice(paint.instance, round.projection), clip: round.clip };
  }
}

function mapsFor({ texture, mapping, cut }: Textured): TextureMap[] {
  return [{ texture, cut, transform: mapping.toArray() }];
}

function writePaint(records: Float32Array, at: number, layer: MaterialLayer, { tint }: BrushPaint): void {
  records.set(premultiplied(layer.color), at + layout.PAINT_COLOR);
  records.set(tint, at + layout.PAINT_TINT);
  if (layer instanceof DiffuseMaterial) {
    records[at + layout.PAINT_SHADING] = layout.SHADE_DIFFUSE;
    records.set(premultiplied(layer.ambientColor).slice(0, 3), at + layout.PAINT_AMBIENT);
  } else if (layer instanceof SpecularMaterial) {
    records[at + layout.PAINT_SHADING] = layout.SHADE_SPECULAR;
    records[at + layout.PAINT_SPECULAR_POWER] = layer.specularPower;
  } else {
    records[at + layout.PAINT_SHADING] = layout.SHADE_UNLIT;
    records[at + layout.PAINT_BIAS_REDUCTION] = layer instanceof UnlitMaterial ? 1 - layer.depthBias : 0;
  }
}
