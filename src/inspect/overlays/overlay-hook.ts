import { Point3D } from '../../math/index.js';
import { type Overlay, type Overlays, overlaysFrom } from '../../pipeline/options.js';
import type { ViewportHook } from '../../render/frame/capture.js';
import { FlatTree } from '../../render/frame/flat-tree.js';
import type { Frame } from '../../render/frame/frame.js';
import { packLights } from '../../render/frame/lights.js';
import { frameOf, type Pass } from '../../render/frame/passes.js';
import { deviceProjection } from '../../render/frame/projection.js';
import { NO_AMBIENT, NO_NUMBERS } from '../passes.js';
import { type Side, ViewportSnapshot } from '../snapshot.js';
import { pixelSizeAt } from './lines.js';
import { axes, lights } from './markers.js';
import { backFace, depth, NORMAL_LENGTH, normals, textureCoordinates, wireframe } from './surfaces.js';

type Chosen = ReadonlySet<Overlay>;

function scaleOf({ placement }: ViewportSnapshot): number {
  return Math.sqrt(Math.abs(placement.toDevice.determinant));
}

function surfaceFrame(snapshot: ViewportSnapshot, frame: Frame, chosen: Chosen): Frame {
  const scale = scaleOf(snapshot);
  const isOwn = ({ mesh, instance }: Side): boolean =>
    mesh.primitive === 'triangles' && !snapshot.isScenery(instance);
  const paintOf = (side: Side): readonly Pass[] => {
    if (!isOwn(side)) return side.passes;
    if (side.isBack && chosen.has('backfaces')) return backFace(side);
    if (side.passes.length > 0 && chosen.has('depth')) return depth(side, snapshot);
    return side.passes.length > 0 && chosen.has('uv') ? textureCoordinates(side) : side.passes;
  };
  const fronts = snapshot.sides.filter((side) => !side.isBack && isOwn(side));
  const longestNormal =
    NORMAL_LENGTH *
    scale *
    pixelSizeAt(frame.projection, new Point3D(0, 0, -(snapshot.depthRange?.far ?? 0)));
  const projection =
    (chosen.has('normals') ? snapshot.projectionWithRoom(longestNormal) : undefined) ?? frame.projection;
  return frameOf({ ...frame, projection }, [
    ...snapshot.sides.flatMap(paintOf),
    ...(chosen.has('wireframe') ? wireframe(fronts, scale) : []),
    ...(chosen.has('normals') ? normals(fronts, projection, scale) : []),
  ]);
}

/** The Frame of the light and axis markers. It is made even with no models, since markers help most in an empty view. */
function markerFrames(snapshot: ViewportSnapshot, chosen: Chosen): Frame[] {
  const { camera, placement, viewport, depthRange } = snapshot;
  const view = camera?.getViewMatrix();
  if (!camera || !view || !(chosen.has('lights') || chosen.has('axes'))) return [];
  const tree = new FlatTree(viewport.children.items);
  tree.update(view, -1);
  const origin = view.transform(new Point3D());
  const distance =
    depthRange && depthRange.far > 0
      ? (Math.max(depthRange.near, 0) + depthRange.far) / 2
      : Math.abs(origin.z) || 1;
  const reach = 1000 * Math.max(distance, Math.abs(origin.z));
  const whole = deviceProjection(camera, { near: -reach, far: reach, error: 0 }, placement);
  if (!whole) return [];
  const projection = Float32Array.from(whole.elements);
  const scale = scaleOf(snapshot);
  const markerView = { projection, scale, length: 0.2 * scale * Math.min(placement.width, placement.height) };
  const passes = [
    ...(chosen.has('axes') ? axes(view, markerView) : []),
    ...(chosen.has('lights')
      ? lights(packLights(tree).lights, new Point3D(0, 0, -distance), markerView)
      : []),
  ];
  const { clip, multisampled } = placement;
  return [
    frameOf(
      { projection, clip, multisampled, transparency: 'wpf', lights: NO_NUMBERS, ambient: NO_AMBIENT },
      passes,
    ),
  ];
}

/** The `onViewport` of a picture with these overlays. They change what is drawn, and never the scene. */
export function overlayHook(overlays: Overlays | undefined): ViewportHook | undefined {
  const chosen: Chosen = new Set(overlaysFrom(overlays ?? []));
  if (chosen.size === 0) return undefined;
  const onSurfaces = [...chosen].some((name) => name !== 'lights' && name !== 'axes');
  return (frame, viewport, placement) => {
    const snapshot = new ViewportSnapshot(frame, viewport, placement);
    const own = frame && onSurfaces ? surfaceFrame(snapshot, frame, chosen) : frame;
    return [...(own ? [own] : []), ...markerFrames(snapshot, chosen)];
  };
}
