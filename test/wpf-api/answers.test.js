// Ported C# gives what real WPF gave: see tools/wpf-api/Answers.cs.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import * as v from 'viewport3d';
import { load } from 'viewport3d/node';
import { expectNear } from '../support/numbers.js';

const answers = JSON.parse(readFileSync(new URL('answers.json', import.meta.url), 'utf8'));
const camel = (name) => name[0].toLowerCase() + name.slice(1);
const revive = (value) =>
  Array.isArray(value) ? v[value[0]].parse(value[1].replaceAll('∞', 'Infinity')) : value;

function expectSame(actual, answer, digits = 9) {
  const expected = typeof answer === 'string' && typeof actual === 'number' ? Number(answer) : revive(answer);
  if (typeof expected === 'number' && Number.isFinite(expected)) expect(actual).toBeCloseTo(expected, digits);
  else if (!expected?.toArray) expect(actual).toBe(expected);
  else {
    expect(actual).toBeInstanceOf(expected.constructor);
    if (!expected.equals(actual)) expectNear(actual, expected, digits);
  }
}

/** `SetIdentity` changes a matrix in place, and an empty box can be moved here. */
const isComparable = ({ member, throws }) => member !== 'SetIdentity' && !(throws && member === 'Offset');
const calls = answers.calls.filter(isComparable);

function perform({ type, member, self, arguments: given }) {
  const values = given.map(revive);
  if (member === '.ctor') return new v[type](...values);
  const target = self ? revive(self) : v[type];
  return member.startsWith('get_') ? target[camel(member.slice(4))] : target[camel(member)](...values);
}

test.each([...new Set(calls.map(({ type }) => type))])('each member of %s answers as in WPF', (type) => {
  const faults = [];
  for (const call of calls.filter((each) => each.type === type)) {
    try {
      if (call.throws) expect(() => perform(call)).toThrow(v.InputError);
      else if (call.member === 'ToString') expectSame(v[type].parse(perform(call)), [type, call.result]);
      else expectSame(perform(call), call.result);
    } catch (error) {
      faults.push(`${JSON.stringify(call)}: ${error.message}`);
    }
  }
  expect(faults).toEqual([]);
});

test("each constructor of WPF's classes gives its properties the same values", () => {
  expect(answers.constructions.length).toBeGreaterThan(40);
  for (const { type, arguments: given, values } of answers.constructions) {
    const object = new v[type](...given.map(revive));
    for (const [name, value] of Object.entries(values))
      if (!(object instanceof v.UIElement3D) || camel(name) in object) expectSame(object[camel(name)], value);
  }
});

let scene;
const named = (name) => scene.findName(name);
beforeAll(async () => {
  scene = await load(fileURLToPath(new URL('scene.xaml', import.meta.url)));
  scene.root.layOut([400, 300]);
});

test.each(answers.hitTests)(
  'a hit test from $start, whose filter says $verdict of $filtered',
  ({ start, place, filtered, verdict, hits }) => {
    const found = [];
    const Parameters = place.length === 1 ? v.PointHitTestParameters : v.RayHitTestParameters;
    v.VisualTreeHelper.hitTest(
      named(start),
      ({ name }) => (name === filtered ? verdict : 'Continue'),
      (result) => found.push(result) && 'Continue',
      new Parameters(...place.map(revive)),
    );
    expect(found.map(({ visualHit }) => visualHit.name)).toEqual(hits.map(({ visual }) => visual));
    for (const [i, hit] of found.entries()) {
      expectSame(hit.pointHit, hits[i].point, 4);
      expect(hit).toBeInstanceOf(hits[i].numbers ? v.RayMeshGeometry3DHitTestResult : v.PointHitTestResult);
      if (!hits[i].numbers) continue;
      const corners = ['Index', 'Weight'].flatMap((kind) =>
        [1, 2, 3].map((corner) => hit[`vertex${kind}${corner}`]),
      );
      expectNear([hit.distanceToRayOrigin, ...corners], hits[i].numbers, 4);
    }
  },
);

test('a hit test without callbacks gives the topmost hit, or null', () => {
  expect(v.VisualTreeHelper.hitTest(named('root'), [213, 148]).visualHit.name).toBe('near');
  expect(v.VisualTreeHelper.hitTest(named('viewport'), [35, 25])).toBe(null);
  expect(() => v.VisualTreeHelper.hitTest(named('group'), [0, 0])).toThrow('RayHitTestParameters');
});

test('transforms, bounds and relations across 2D and 3D are as in WPF', () => {
  const [root, viewport, group, inner, surface, panel, badge] =
    'root viewport group inner surface panel badge'.split(' ').map(named);
  const [point, box] = [new v.Point3D(0.3, -0.2, 0.1), new v.Rect3D(-1, -1, 0, 2, 1, 0.5)];
  const turn = new v.RotateTransform3D(new v.AxisAngleRotation3D([0, 0, 1], 30));
  const chain = new v.GeneralTransform3DGroup([inner.transformToAncestor(group), turn]);
  const ours = {
    innerToGroup: inner.transformToAncestor(group).transform(point),
    groupToInner: group.transformToDescendant(inner).transform(point),
    innerToViewport: inner.transformToAncestor(viewport).transform(point),
    innerToRoot: inner.transformToAncestor(root).transform(point),
    boxToRoot: inner.transformToAncestor(root).transformBounds(box),
    badgeToSurface: badge.transformToAncestor(surface).transform([5, 8]),
    badgeToGroup: badge.transformToAncestor(group).transform([5, 8]),
    isOffSurface: badge.transformToAncestor(group).tryTransform([900, 8]) === undefined,
    chain: chain.transform(point),
    chainInverse: chain.inverse.transform(point),
    chainBounds: chain.transformBounds(box),
    innerContent: v.VisualTreeHelper.getContentBounds(inner),
    groupDescendants: v.VisualTreeHelper.getDescendantBounds(group),
    viewportDescendants: v.VisualTreeHelper.getDescendantBounds(viewport),
    panelDescendants: v.VisualTreeHelper.getDescendantBounds(panel),
    badgeContent: v.VisualTreeHelper.getContentBounds(badge),
    badgeOffset: v.VisualTreeHelper.getOffset(badge),
    isOwnAncestor: inner.isAncestorOf(inner),
    isAboveBadge: group.isAncestorOf(badge),
    isBelowRoot: inner.isDescendantOf(root),
    commonAncestor: inner.findCommonVisualAncestor(badge).name,
  };
  for (const [name, answer] of Object.entries(answers.spaces)) expectSame(ours[name], answer, 3);
});

test('the visual tree leads through viewports and surfaces', () => {
  const { getChild, getChildrenCount, getParent } = v.VisualTreeHelper;
  const below = (visual) => [
    visual,
    ...Array.from({ length: getChildrenCount(visual) }, (_, i) => below(getChild(visual, i))).flat(),
  ];
  expect(
    below(scene.root)
      .map((visual) => `${getParent(visual)?.name}/${visual.name}`)
      .join(' '),
  ).toBe(
    'undefined/root root/back root/viewport viewport/group group/far group/near near/inner group/surface surface/panel panel/badge',
  );
});
