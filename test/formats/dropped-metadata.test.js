import { load, saveModel } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { gltfSquare } from '../inspect/random-scenes.js';
import { workspace } from '../support/workspace.js';

test.each([
  ['nothing', () => undefined, []],
  ["a node's extras", (json) => (json.nodes[0].extras = { partNumber: 7 }), ['extras']],
  ["a primitive's extras", (json) => (json.meshes[0].primitives[0].extras = { id: 1 }), ['extras']],
  ["a mesh's name", (json) => (json.meshes[0].name = 'Lid'), ['the names of meshes']],
])('converting a glTF file reports %s as lost, and loading does not', async (_, change, lost) => {
  const json = JSON.parse(gltfSquare({}));
  change(json);
  const { path } = workspace({ 'a.gltf': JSON.stringify(json) });
  const scene = await load(path('a.gltf'));
  expect(scene.warnings).toEqual([]);
  const reasons = (await saveModel(scene, path('b.glb'))).map(({ reason }) => reason);
  expect(reasons).toEqual(lost.map((words) => expect.stringContaining(words)));
});
