import { quote } from '../../diagnostics/input-error.js';
import type { Model3D } from '../../scene/index.js';
import { NumberList } from '../../mesh/number-list.js';
import { TripleSet } from '../../mesh/triple-set.js';
import { modelOf, oneModelOf, weldedGeometryOf } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { cutPolygon } from './polygons.js';
import { Tokenizer } from './tokenizer.js';

// The usual runs of words, which one regular expression passes several times faster than word by word.
const NEXT_VERTEX = /\s+vertex(?=\s)/iy;
const NEXT_FACET = /\s+endloop\s+endfacet\s+facet normal[^\n\r]*\s+outer loop\s+vertex(?=\s)/iy;

class Solid {
  readonly indices = new NumberList();
  private readonly vertices = new TripleSet();
  private facetStart = 0;

  constructor(
    private readonly name: string,
    private readonly tokens: Tokenizer,
    private readonly file: ModelFile,
  ) {}

  get isInFacet(): boolean {
    return this.indices.length > this.facetStart;
  }

  /** Reads the coordinates after "vertex", and further vertices for as long as the text is laid out as usual. */
  readVertices(): void {
    const { tokens, indices } = this;
    for (;;) {
      indices.push(this.vertices.add(tokens.anyNumber(), tokens.anyNumber(), tokens.anyNumber()));
      if (indices.length === this.facetStart + 3 && tokens.skip(NEXT_FACET)) this.facetStart += 3;
      else if (!tokens.skip(NEXT_VERTEX)) return;
    }
  }

  endFacet(): void {
    const { indices, facetStart } = this;
    const found = indices.length - facetStart;
    if (found < 3) throw this.tokens.error(`this facet has ${found} corners, not 3`);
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
    const model = modelOf(
      this.file,
      weldedGeometryOf(this.vertices.triples, new Uint32Array(this.indices.numbers)),
    );
    return Object.assign(model, { name: this.name || undefined });
  }
}

/** Reads text STL. Each solid becomes a model of its name. */
export function readText(file: ModelFile): Model3D {
  const tokens = new Tokenizer(file.decodeText(file.bytes), file);
  const solids: Solid[] = [];
  let isOpen = false;
  for (let word; (word = tokens.anyWord().toLowerCase());) {
    // Some exporters write "end loop", "end facet" and "end solid" as two words.
    if (word === 'end') word += tokens.word().toLowerCase();
    const solid = solids.at(-1);
    if (word.startsWith('solid')) {
      if (solid?.isInFacet) throw tokens.error('"endloop" is missing before this');
      const name = tokens.rest();
      tokens.checkName(name, false);
      solids.push(new Solid(name, tokens, file));
      isOpen = true;
    } else if (!solid) continue;
    else if (word === 'vertex') solid.readVertices();
    else if (word === 'normal') for (let axis = 0; axis < 3; axis++) tokens.word();
    else if (word === 'endloop' || (word === 'endfacet' && solid.isInFacet)) solid.endFacet();
    else if (word.startsWith('endsolid')) {
      tokens.rest();
      isOpen = false;
    } else if (word === 'color') {
      tokens.rest();
      file.leaveOut('the colours of text STL');
    } else if (!['facet', 'outer', 'loop', 'outerloop', 'endfacet', 'end'].includes(word))
      throw tokens.error(
        tokens.remaining ? `${quote(word)} is not a word of STL` : 'the file is cut short here',
      );
  }
  if (isOpen || solids.at(-1)?.isInFacet) throw tokens.error('the file is cut short: "endsolid" is missing');
  file.checkLimit(
    'triangles',
    solids.reduce((sum, { indices }) => sum + indices.length / 3, 0),
  );
  return oneModelOf(solids.filter(({ indices }) => indices.length > 0).map((solid) => solid.toModel()));
}
