// What the order of drawing and the depth buffer do to surfaces and layers.
import { Matrix3D, Vector3D } from '../../../math/index.js';
import { DiffuseMaterial, MeshGeometry3D, type Material, Transform3D } from '../../../scene/index.js';
import { isOpaque } from '../../passes.js';
import type { LayerPass, Shot, Side } from '../../shot.js';
import { listed, short } from '../../words.js';
import { type Case, firstWritten, type Telling, the } from '../case.js';
import { edit, type Edits, isListedOnce, spelled } from '../edits.js';
import { factsOf } from '../mesh-facts.js';
import { type Survey, writesDepth } from '../survey.js';
import { projectionOf, whereIs } from './placement.js';

function erasedLayers(shot: Shot, { passes, instance }: Side, eraser: LayerPass): Case {
  const { layer } = eraser;
  const tell = (): Telling => {
    const erased = passes.slice(0, passes.indexOf(eraser));
    const [opaque, rest] = [erased.filter(isOpaque), erased.filter((pass) => !isOpaque(pass))];
    const steps = [
      ...(opaque.length
        ? [`remove ${listed(opaque.map((pass) => the(pass.layer)))} or make this one translucent`]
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
      cause: `this opaque ${layer.typeName} paints over ${listed(erased.map((pass) => the(pass.layer)))}, because layers are drawn in order`,
      fix: `${steps[0].toUpperCase()}${steps.slice(1)}.`,
      edits: canEdit ? edits : [undefined],
    };
  };
  return {
    rule: 'erased-layer',
    at: firstWritten(layer, shot.elementOf(instance)),
    instance,
    severity: 'warning',
    tell,
  };
}

function noDepth(shot: Shot, side: Side, over: Side | undefined, isOnWhite: boolean): Case {
  const material = (side.isBack ? side.model.backMaterial : side.model.material) as Material;
  const markup = '<DiffuseMaterial Brush="Black" />';
  const result = over
    ? `${the(shot.elementOf(over.instance))} is painted over it from behind`
    : isOnWhite
      ? 'against white it is invisible'
      : 'what is behind it shows through';
  return {
    rule: 'no-depth',
    at: firstWritten(material, shot.elementOf(side.instance)),
    instance: side.instance,
    severity: over || isOnWhite ? 'warning' : 'note',
    explains: 'empty',
    tell: () => ({
      cause: `this ${side.passes[0].layer.typeName} only adds light and writes no depth, so ${result}`,
      fix: `Put it in a MaterialGroup, after ${markup}.`,
      edits: [edit(material, { action: 'wrap', type: 'MaterialGroup', markup })],
    }),
  };
}

function hides(shot: Shot, side: Side, hidden: Side): Case {
  const [own, theirs] = [shot.pathTo(side.instance), shot.pathTo(hidden.instance)];
  const parting = own.findIndex((node, level) => node !== theirs[level]);
  const [branch, sibling] = [own.at(parting) ?? side.model, theirs.at(parting) ?? hidden.model];
  const element = shot.elementOf(side.instance);
  const canMove = branch.holder === sibling.holder && isListedOnce(branch);
  return {
    rule: 'transparent-hides',
    at: element,
    instance: side.instance,
    severity: 'warning',
    tell: () => ({
      cause: `this see-through model still writes depth, so ${the(shot.elementOf(hidden.instance))}, which is behind it and drawn later, does not show through it`,
      fix: `Move ${branch === element ? 'it' : the(branch)} after ${the(sibling)}: see-through models go last, far to near. Or render with transparency "correct".`,
      edits: [canMove ? edit(branch, { action: 'move', to: 'end' }) : undefined],
    }),
  };
}

/** `steps` differs from case to case, so that two models are not lifted into one plane again. */
function tellCoincident(shot: Shot, earlier: Side, later: Side, steps: number): Telling {
  const { model, geometry, instance } = later;
  const cause = `this model lies in the same plane as ${the(shot.elementOf(earlier.instance))}, so rounding decides which of them shows, and they can flicker`;
  const toView = Matrix3D.from(later.matrix);
  const { farthest } = whereIs(later, shot, projectionOf(shot));
  const facing = geometry instanceof MeshGeometry3D ? factsOf(geometry).facing : new Vector3D();
  const outward =
    facing.length > 0.9
      ? toView.transformNormal(later.isBack ? facing.negate() : facing)
      : toView.transform(geometry.bounds.center).toVector3D().negate().normalize();
  const offset =
    toView.inverse?.transform(outward.multiply(steps * 1e-3 * Math.abs(farthest))) ?? new Vector3D();
  const parts = offset
    .toArray()
    .map((part, axis) => [`Offset${'XYZ'[axis]}`, short(part, 2, 1e4 * offset.length)]);
  const markup = `<TranslateTransform3D ${spelled(Object.fromEntries(parts.filter(([, part]) => part !== '0')) as Record<string, string>)} />`;
  const { transform } = model;
  const change =
    !transform || transform === Transform3D.identity
      ? edit(model, { action: 'put', property: 'Transform', markup })
      : edit(transform, { action: 'wrap', type: 'Transform3DGroup', markup });
  const isOwn =
    model !== earlier.model && shot.elementOf(instance) === model && (transform?.holders().length ?? 0) < 2;
  return { cause, fix: `Lift it a little, with ${markup}.`, edits: [isOwn ? change : undefined] };
}

function sameNumbers(first: Float32Array, second: Float32Array): boolean {
  return first.length === second.length && first.every((value, at) => value === second[at]);
}

function looksAlike(first: Side, second: Side): boolean {
  const isLike = ({ paint, texture }: LayerPass, at: number) =>
    !texture && sameNumbers(paint, second.passes[at].paint);
  return first.passes.length === second.passes.length && first.passes.every(isLike);
}

/** True for a side whose layers all add light, which leaves out a bitmap that WPF could not map. */
export function onlyAdds(side: Side): boolean {
  return !writesDepth(side) && side.passes.every(({ layer }) => !(layer instanceof DiffuseMaterial));
}

export function* checkLayering(shot: Shot, survey: Survey, isOnWhite: boolean): Generator<Case> {
  const isAlone = isOnWhite && !shot.painted.some(writesDepth);
  for (const side of shot.painted) {
    const eraser = side.passes.findLast((pass, at) => at > 0 && isOpaque(pass));
    if (eraser) yield erasedLayers(shot, side, eraser);
    if (survey.seen[side.index] > 0 && onlyAdds(side)) {
      yield noDepth(shot, side, survey.paintedOver.get(side), isAlone);
    }
  }
  const projection = projectionOf(shot);
  const farToNear = [...survey.hiding]
    .map(([side, hidden]) => ({ side, hidden, where: whereIs(side, shot, projection) }))
    .sort((a, b) => b.where.nearest + b.where.farthest - a.where.nearest - a.where.farthest);
  for (const { side, hidden } of farToNear) yield hides(shot, side, hidden);
  const inOrder = survey.coincident.toSorted((a, b) => a[1].index - b[1].index);
  for (const [place, [earlier, later]] of inOrder.entries()) {
    if (looksAlike(earlier, later) || !writesDepth(earlier)) continue;
    // The very same triangles get the very same depths, and then the later one always wins.
    const isExact =
      sameNumbers(earlier.matrix, later.matrix) && sameNumbers(earlier.mesh.positions, later.mesh.positions);
    const { instance } = later;
    const tell = () => tellCoincident(shot, earlier, later, 1 + (place % 8));
    yield {
      rule: 'coincident-surfaces',
      at: shot.elementOf(instance),
      instance,
      severity: isExact ? 'note' : 'warning',
      tell,
    };
  }
}
