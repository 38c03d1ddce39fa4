// Compares generated glTF files with three.js's pictures of them. tools/gltf-oracle makes both.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { load, render } from 'viewport3d/node';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { difference } from '../../../tools/gltf-oracle/compare.js';
import { readPicture } from '../../support/pictures.js';

export function testReferences(backend, names) {
  let folder;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'viewport3d-gltf-'));
    execFileSync(process.execPath, ['tools/gltf-oracle/make-cases.js', folder, '1']);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  it.each(names)("matches three.js's picture of %s", async (name) => {
    const cases = JSON.parse(readFileSync(join(folder, 'cases.json'), 'utf8'));
    const { model, png, environment, ...options } = cases.find((each) => each.model === `${name}.glb`);
    const scene = await load(join(folder, model));
    const picture = await render(scene, {
      ...options,
      environment: join(folder, environment),
      shadow: false,
      backend,
    });
    const reference = await readPicture(`test/render/physical/references/${png}`);
    expect(difference(reference, picture)).toMatchObject({ passes: true });
  });
}
