// meshes.json has MeshBuilder calls, with measurements of the meshes that HelixToolkit.Wpf 2.27.0 made for them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as v from 'viewport3d';
import { expectNear } from '../support/numbers.js';
import { trianglesOf, volumeOf } from '../support/solids.js';

const entries = JSON.parse(readFileSync(new URL('../rules/helix/meshes.json', import.meta.url), 'utf8'));

/** An object stands for a value of the type that its one key names. */
function valueOf(json) {
  if (Array.isArray(json)) return json.map(valueOf);
  if (!(json instanceof Object)) return json;
  const [[type, parts]] = Object.entries(json);
  return type === 'BoxFaces' ? parts : new v[type](...parts);
}

function areaOf(mesh) {
  const doubled = trianglesOf(mesh).map(
    ([a, b, c]) => v.Vector3D.crossProduct(b.subtract(a), c.subtract(a)).length,
  );
  return doubled.reduce((sum, area) => sum + area) / 2;
}

test.each(entries.map((entry, i) => [i, entry.overloads.join(', '), entry]))('%i: %s', (_i, _name, entry) => {
  const builder = new v.MeshBuilder(...(entry.builder ?? []));
  for (const { method, args } of entry.calls)
    builder[method[0].toLowerCase() + method.slice(1)](...valueOf(args));
  const mesh = builder.toMesh();
  expect(entry).toMatchObject({
    positions: mesh.positions.count,
    triangles: mesh.triangleIndices.count / 3,
    normals: mesh.normals.count,
    textureCoordinates: mesh.textureCoordinates.count,
  });
  expectNear(
    [...mesh.bounds.toArray(), areaOf(mesh), volumeOf(mesh)],
    [...entry.bounds, entry.area, entry.signedVolume],
    5,
  );
  if (entry.textureCoordinates === 0) return;
  const box = [...mesh.textureCoordinates].reduce(
    (all, { x, y }) => all.union(new v.Rect(x, y)),
    v.Rect.empty,
  );
  expectNear(box.toArray(), entry.uvBounds, 5);
});
