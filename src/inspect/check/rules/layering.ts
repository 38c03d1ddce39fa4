// What the order of drawing and the depth buffer do to surfaces and layers.
import { Matrix3D, Vector3D } from '../../../math/index.js';
import { type Material, MeshGeometry3D, Transform3D } from '../../../scene/index.js';
import { formatList, formatNumber, nameOf } from '../../format.js';
import { hidesAll, isHighlight, isTextured, onlyAdds, writesDepth } from '../../shading.js';
import type { LayerPass, Side, ViewportSnapshot } from '../../snapshot.js';
import type { Appearance } from '../appearance.js';
import { edit, type Edits, formatAttributes, isListedOnce } from '../edits.js';
import { normalStatsOf } from '../normal-stats.js';
import { type Explanation, firstInSource, type Violation } from '../violation.js';
import type { Visibility } from '../visibility.js';
import { isLabel } from './labels.js';
import { projectionOf, viewBoundsOf } from './placement.js';

function erasedLayers(snapshot: ViewportSnapshot, { passes, instance }: Side, eraser: LayerPass): Violation {
  const { layer } = eraser;
  const explain = (): Explanation => {
    const erased = passes.slice(0, passes.indexOf(eraser));
    const [opaque, rest] = [erased.filter(hidesAll), erased.filter((pass) => !hidesAll(pass))];
    const steps = [
      ...(opaque.length
        ? [`remove ${formatList(opaque.map((pass) => nameOf(pass.layer)))} or make this one translucent`]
        : []),
      ...(rest.length ? ['make this the first in its MaterialGroup'] : []),
    ].join(', and ');
    const canEdit = [...erased, eraser].every(
      (pass) => pass.layer.holder === layer.holder && isListedOnce(pass.layer),
    );
    const edits: Edits = [
      ...opaque.map((pass) => edit(pass.layer, { action: 'remove' })),
      ...(rest.length ? [edit(layer, { action: 'move', to: 'start' })] : []),
    ];
    return {
      cause: `this opaque ${layer.typeName} paints over ${formatList(erased.map((pass) => nameOf(pass.layer)))}, because layers are drawn in order`,
      fix: `${steps[0].toUpperCase()}${steps.slice(1)}.`,
      edits: canEdit ? edits : [undefined],
    };
  };
  return {
    rule: 'erased-layer',
    at: firstInSource(layer, snapshot.elementOf(instance)),
    instance,
    severity: 'warning',
    explain,
  };
}

function noDepth(
  snapshot: ViewportSnapshot,
  side: Side,
  over: Side | undefined,
  appearance: Appearance,
): Violation {
  const material = (side.isBack ? side.model.backMaterial : side.model.material) as Material;
  const markup = '<DiffuseMaterial Brush="Black" />';
  // A highlight may miss the surface altogether.
  const isInvisible =
    appearance === 'background' || (appearance === 'empty' && side.passes.every(isHighlight));
  const result = over
    ? `${nameOf(snapshot.elementOf(over.instance))} is painted over it from behind`
    : isInvisible
      ? 'it is invisible against this background'
      : 'what is behind it shows through';
  return {
    rule: 'no-depth',
    at: firstInSource(material, snapshot.elementOf(side.instance)),
    instance: side.instance,
    severity: over || isInvisible ? 'warning' : 'note',
    explains: isInvisible ? appearance : undefined,
    explain: () => ({
      cause: `this ${side.passes[0].layer.typeName} only adds light and writes no depth, so ${result}`,
      fix: `Put it in a MaterialGroup, after ${markup}.`,
      edits: [edit(material, { action: 'wrap', type: 'MaterialGroup', markup })],
    }),
  };
}

function hides(snapshot: ViewportSnapshot, side: Side, hidden: Side): Violation {
  const [own, theirs] = [snapshot.pathTo(side.instance), snapshot.pathTo(hidden.instance)];
  const parting = own.findIndex((node, level) => node !== theirs[level]);
  const [branch, sibling] = [own.at(parting) ?? side.model, theirs.at(parting) ?? hidden.model];
  const element = snapshot.elementOf(side.instance);
  const canMove = branch.holder === sibling.holder && isListedOnce(branch);
  return {
    rule: 'transparent-hides',
    at: element,
    // Violations about scenery are dropped, and a billboard is scenery.
    instance: isLabel(side) ? undefined : side.instance,
    severity: 'warning',
    explains: 'empty',
    explain: () => ({
      cause: `${isLabel(side) ? 'the clear parts of this label still write' : 'this translucent model still writes'} depth, so ${nameOf(snapshot.elementOf(hidden.instance))}, which is behind it and drawn later, does not show through it`,
      fix: `Move ${branch === element ? 'it' : nameOf(branch)} after ${nameOf(sibling)}: translucent models go last, far to near. Or render with transparency "correct".`,
      edits: [canMove ? edit(branch, { action: 'move', to: 'end' }) : undefined],
    }),
  };
}

/** The fix moves the later model by `steps` small steps. Each violation gets another number, so that the moved models do not coincide again. */
function explainCoincident(
  snapshot: ViewportSnapshot,
  earlier: Side,
  later: Side,
  steps: number,
): Explanation {
  const { model, geometry, instance } = later;
  const cause = `this model lies in the same plane as ${nameOf(snapshot.elementOf(earlier.instance))}, so rounding decides which of them shows, and they can flicker`;
  const toView = Matrix3D.from(later.matrix);
  const { farthest } = viewBoundsOf(later, snapshot, projectionOf(snapshot));
  const facing = geometry instanceof MeshGeometry3D ? normalStatsOf(geometry).facing : new Vector3D();
  const outward =
    facing.length > 0.9
      ? toView.transformNormal(later.isBack ? facing.negate() : facing)
      : toView.transform(geometry.bounds.center).toVector3D().negate().normalize();
  const offset =
    toView.inverse?.transform(outward.multiply(steps * 1e-3 * Math.abs(farthest))) ?? new Vector3D();
  const parts = offset
    .toArray()
    .map((part, axis) => [`Offset${'XYZ'[axis]}`, formatNumber(part, 2, 1e4 * offset.length)]);
  const markup = `<TranslateTransform3D ${formatAttributes(Object.fromEntries(parts.filter(([, part]) => part !== '0')) as Record<string, string>)} />`;
  const { transform } = model;
  const change =
    !transform || transform === Transform3D.identity
      ? edit(model, { action: 'put', property: 'Transform', markup })
      : edit(transform, { action: 'wrap', type: 'Transform3DGroup', markup });
  const isOwn =
    model !== earlier.model &&
    snapshot.elementOf(instance) === model &&
    (transform?.holders().length ?? 0) < 2;
  return {
    cause,
    fix: `Move it a little, with ${markup}.`,
    edits: [isOwn && offset.length > 0 ? change : undefined],
  };
}

function sameNumbers(first: Float32Array, second: Float32Array): boolean {
  return first.length === second.length && first.every((value, at) => value === second[at]);
}

function looksAlike(first: Side, second: Side): boolean {
  const isLike = (pass: LayerPass, at: number) =>
    !isTextured(pass) && sameNumbers(pass.paint, second.passes[at].paint);
  return first.passes.length === second.passes.length && first.passes.every(isLike);
}

/** Layers and surfaces that the order of drawing hides or mixes up. */
export function* checkLayering(
  snapshot: ViewportSnapshot,
  visibility: Visibility,
  appearance: Appearance,
): Generator<Violation> {
  for (const side of snapshot.painted) {
    const eraser = side.passes.findLast((pass, at) => at > 0 && hidesAll(pass));
    if (eraser) yield erasedLayers(snapshot, side, eraser);
    if (visibility.seen[side.index] > 0 && onlyAdds(side)) {
      yield noDepth(snapshot, side, visibility.paintedOver.get(side), appearance);
    }
  }
  const projection = projectionOf(snapshot);
  const farToNear = [...visibility.hiding]
    .map(([side, hidden]) => ({ side, hidden, where: viewBoundsOf(side, snapshot, projection) }))
    .sort((a, b) => b.where.nearest + b.where.farthest - a.where.nearest - a.where.farthest);
  for (const { side, hidden } of farToNear) yield hides(snapshot, side, hidden);
  const inOrder = visibility.coincident.toSorted((a, b) => a[1].index - b[1].index);
  for (const [place, [earlier, later]] of inOrder.entries()) {
    if (looksAlike(earlier, later) || !writesDepth(earlier)) continue;
    // Identical triangles get identical depths, so the later model always wins and nothing flickers.
    const isExact =
      sameNumbers(earlier.matrix, later.matrix) && sameNumbers(earlier.mesh.positions, later.mesh.positions);
    const { instance } = later;
    const explain = () => explainCoincident(snapshot, earlier, later, 1 + (place % 8));
    yield {
      rule: 'coincident-surfaces',
      at: snapshot.elementOf(instance),
      instance,
      severity: isExact ? 'note' : 'warning',
      explain,
    };
  }
}
