// Compares a scene with the oracle's answers: layout, bounds, hits and animated values.
import { cameraRay, hitTest } from 'viewport3d';

const TOLERANCE = 1e-6;

/** What WPF counts as an object's logical children. */
function childrenOf(object) {
  const { columnDefinitions = [], rowDefinitions = [], header, child, content } = object;
  const children = object.children ?? object.items ?? [header, child ?? content].filter(Boolean);
  return [...columnDefinitions, ...rowDefinitions, ...children];
}

/** Follows a path such as ".Content.Children[0].Transform". */
function objectAt(root, path) {
  let object = root;
  for (const [, name, index] of path.matchAll(/\.(\w+)|\[(\d+)\]/g)) {
    if (!object) return undefined;
    if (index) object = [...object][index];
    else object = name === 'Children' ? childrenOf(object) : object[name[0].toLowerCase() + name.slice(1)];
  }
  return object;
}

/** A value as the oracle writes it, whose form `like` shows. */
function plain(value, like) {
  if (value?.isEmpty) return null;
  if (like?.argb) return { argb: [value.a, value.r, value.g, value.b], scArgb: value.toArray() };
  if (like?.quaternion) return { quaternion: plain(value.quaternion) };
  if (like?.axis) return { axis: plain(value.axis), angle: value.angle };
  if (typeof like === 'string') return numbersIn(String(value));
  return value?.toArray?.() ?? value;
}

const numbersIn = (text) => (/^[-\d]/.test(text) ? text.split(/[ ,]/).map(Number) : text);

function isNear(ours, wpf, tolerance) {
  if (typeof wpf === 'number')
    return Math.abs(ours - wpf) <= tolerance * Math.max(1, tolerance < 1 ? Math.abs(wpf) : 0);
  if (wpf?.constructor !== Object && !Array.isArray(wpf)) return ours === wpf;
  return (
    Object.keys(wpf).length === Object.keys(ours ?? 0).length &&
    Object.keys(wpf).every((key) => isNear(ours[key], wpf[key], tolerance))
  );
}

function describeHit(root, hit, wpf) {
  // WPF gives no path for its internal objects.
  const pathIfSame = (object, path) => (path === null || objectAt(root, path) === object ? path : 'another');
  const { distance, indices, weights } = hit;
  return {
    visual: pathIfSame(hit.visualHit, wpf?.visual ?? null),
    model: pathIfSame(hit.modelHit, wpf?.model ?? null),
    distance,
    point: hit.pointHit.toArray(),
    indices,
    weights,
  };
}

/** Lines that say where the scene differs. `textSized` allows a viewport's box to be a pixel off. */
export function differencesFrom(answers, scene, textSized) {
  const { root } = scene;
  const differences = [];
  const check = (what, ours, wpf, tolerance = TOLERANCE) => {
    if (!isNear(ours, wpf, tolerance))
      differences.push(`${what}: ${JSON.stringify(ours)}, not ${JSON.stringify(wpf)}`);
  };
  scene.seek(answers.time);
  root.layOut([answers.width, answers.height]);

  for (const { path, bounds } of answers.models)
    check(`${path} bounds`, plain(objectAt(root, path)?.bounds), bounds);
  for (const { path, descendantBounds } of answers.visuals) {
    check(`${path} descendantBounds`, plain(objectAt(root, path)?.descendantBounds), descendantBounds);
  }
  for (const { path, property, value } of answers.animated) {
    const ours = plain(objectAt(root, `${path}.${property}`), value);
    check(`${path}.${property}`, ours, typeof value === 'string' ? numbersIn(value) : value);
  }
  for (const { path, size, rect, rays } of answers.viewports) {
    const viewport = objectAt(root, path);
    const slack = textSized ? 1 : TOLERANCE;
    check(`${path} size`, plain(viewport?.renderSize), size, slack);
    if (!viewport) continue;
    if (rect)
      check(
        `${path} rect`,
        plain(viewport.transformToAncestor().transformBounds(viewport.viewRect)),
        rect,
        slack,
      );
    for (const { at, hits } of rays) {
      const ray = viewport.camera && size.every(Boolean) && cameraRay(viewport.camera, size, at);
      const ours = ray ? hitTest(viewport, ray) : [];
      check(
        `${path} hits at ${at}`,
        ours.map((hit, i) => describeHit(root, hit, hits[i])),
        hits,
      );
    }
  }
  return differences;
}
