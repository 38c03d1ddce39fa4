import { quote } from '../../diagnostics/input-error.js';
import { type Model3D, Model3DGroup } from '../../scene/index.js';
import { geometryOf } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { gather, NumberList } from './number-list.js';
import { modelOf } from './paint.js';
import { cutPolygon } from './polygons.js';
import { Words } from './words.js';

export function readText(file: ModelFile): Model3D {
  const words = new Words(file.files.decodeText(file.bytes), file);
  const solids: { name: string; corners: NumberList }[] = [];
  let corners = new NumberList();
  let facetStart = 0;
  let isOpen = false;
  for (let word; (word = words.anyWord().toLowerCase());) {
    if (word === 'vertex') for (let axis = 0; axis < 3; axis++) corners.push(words.number(words.anyWord()));
    else if (word === 'normal') for (let axis = 0; axis < 3; axis++) words.word();
    else if (word === 'endloop') {
      const found = (corners.length - facetStart) / 3;
      if (found < 3) throw words.error(`this facet has ${found} corners, not 3`);
      if (found > 3) cutLastFacet(corners, facetStart);
      facetStart = corners.length;
    } else if (word.startsWith('solid')) {
      solids.push({ name: words.rest(), corners: (corners = new NumberList()) });
      [facetStart, isOpen] = [0, true];
    } else if (word.startsWith('end') && (word.startsWith('endsolid') || word === 'end')) {
      isOpen &&= !/^\s*solid|^endsolid/i.test(word === 'end' ? words.rest() : word + words.rest());
    } else if (word === 'color') words.rest();
    else if (solids.length > 0 && !['facet', 'outer', 'loop', 'endfacet'].includes(word))
      throw words.error(
        words.remaining ? `${quote(word)} is not a word of STL` : 'the file is cut short here',
      );
  }
  if (isOpen || corners.length !== facetStart)
    throw words.error('the file is cut short: "endsolid" is missing');
  file.checkLimit(
    'triangles',
    solids.reduce((sum, solid) => sum + solid.corners.length / 9, 0),
  );
  const models = solids
    .filter((solid) => solid.corners.length > 0)
    .map(({ name, corners }) =>
      Object.assign(modelOf(geometryOf({ positions: corners.numbers })), { name: name || undefined }),
    );
  return models.length === 1 ? models[0] : new Model3DGroup(models);
}

/** Some old converters write whole polygons. */
function cutLastFacet(corners: NumberList, start: number): void {
  const polygon = corners.numbers.slice(start);
  const order = cutPolygon(
    polygon,
    Array.from({ length: polygon.length / 3 }, (_, i) => i),
  );
  corners.length = start;
  for (const part of gather(polygon, 3, order)) corners.push(part);
}
