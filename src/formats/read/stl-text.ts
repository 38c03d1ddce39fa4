import { quote } from '../../diagnostics/input-error.js';
import { type Model3D, Model3DGroup } from '../../scene/index.js';
import { NumberList } from '../../mesh/number-list.js';
import { TripleSet } from '../../mesh/triple-set.js';
import { weldedGeometryOf } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { modelOf } from './paint.js';
import { cutPolygon } from './polygons.js';
import { Words } from './words.js';

// The usual runs of words, which one search passes several times faster than word by word.
const NEXT_VERTEX = /\s+vertex(?=\s)/iy;
const NEXT_FACET = /\s+endloop\s+endfacet\s+facet normal[^\n\r]*\s+outer loop\s+vertex(?=\s)/iy;

class Solid {
  readonly indices = new NumberList();
  private readonly vertices = new TripleSet();
  private facetStart = 0;

  constructor(
    private readonly name: string,
    private readonly words: Words,
    private readonly file: ModelFile,
  ) {}

  get isInFacet(): boolean {
    return this.indices.length > this.facetStart;
  }

  /** After the word "vertex": reads it, and goes on for as long as the text is laid out as usual. */
  readVertices(): void {
    const { words, indices } = this;
    for (;;) {
      indices.push(this.vertices.add(words.anyNumber(), words.anyNumber(), words.anyNumber()));
      if (indices.length === this.facetStart + 3 && words.skip(NEXT_FACET)) this.facetStart += 3;
      else if (!words.skip(NEXT_VERTEX)) return;
    }
  }

  endFacet(): void {
    const { indices, facetStart } = this;
    const found = indices.length - facetStart;
    if (found < 3) throw this.words.error(`this facet has ${found} corners, not 3`);
    // Some old converters write whole polygons.
    if (found > 3) {
      const polygon = [...indices.numbers.subarray(facetStart)];
      indices.length = facetStart;
      for (const corner of cutPolygon(this.vertices.triples, polygon, this.file))
        indices.push(polygon[corner]);
    }
    this.facetStart = indices.length;
  }

  toModel(): Model3D {
    const model = modelOf(weldedGeometryOf(this.vertices.triples, new Uint32Array(this.indices.numbers)));
    return Object.assign(model, { name: this.name || undefined });
  }
}

export function readText(file: ModelFile): Model3D {
  const words = new Words(file.files.decodeText(file.bytes), file);
  const solids: Solid[] = [];
  let isOpen = false;
  for (let word; (word = words.anyWord().toLowerCase());) {
    const solid = solids.at(-1);
    if (word.startsWith('solid')) {
      if (solid?.isInFacet) throw words.error('"endloop" is missing before this');
      solids.push(new Solid(words.rest(), words, file));
      isOpen = true;
    } else if (!solid) continue;
    else if (word === 'vertex') solid.readVertices();
    else if (word === 'normal') for (let axis = 0; axis < 3; axis++) words.word();
    else if (word === 'endloop') solid.endFacet();
    else if (word.startsWith('endsolid') || word === 'end')
      isOpen &&= !/^\s*solid|^endsolid/i.test(word === 'end' ? words.rest() : word + words.rest());
    else if (word === 'color') words.rest();
    else if (!['facet', 'outer', 'loop', 'endfacet'].includes(word))
      throw words.error(
        words.remaining ? `${quote(word)} is not a word of STL` : 'the file is cut short here',
      );
  }
  if (isOpen || solids.at(-1)?.isInFacet) throw words.error('the file is cut short: "endsolid" is missing');
  file.checkLimit(
    'triangles',
    solids.reduce((sum, { indices }) => sum + indices.length / 3, 0),
  );
  const models = solids.filter(({ indices }) => indices.length > 0).map((solid) => solid.toModel());
  return models.length === 1 ? models[0] : new Model3DGroup(models);
}
