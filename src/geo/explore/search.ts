// Finds a map's features by name, or by any other text in their rows.
import { getOrInsert } from '../../math/groups.js';
import { plainName, textOf } from '../layers/columns.js';
import { stateNamed } from '../layers/us-states.js';
import { captionOf } from '../map/captions.js';
import { byImportance, nameAt } from '../map/labels.js';
import type { FeatureSolid, SolidLayer } from '../map/solid-layers.js';
import { cardOf } from './card.js';

/** A feature that a search found. */
export interface SearchResult {
  readonly solid: FeatureSolid;
  readonly name: string;
  /** What tells the feature from others of its name, such as "Minnesota · Cities". */
  readonly detail: string;
}

interface Entry {
  readonly solidLayer: SolidLayer;
  readonly row: number;
  /** The name in the form that `fold` gives. */
  readonly name: string;
  /** In the same form, the words of the name, the cells, the state and the layer's caption. */
  readonly words: string;
}

/** Letters that have no accent to remove, and what people type for them. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
};
/** The columns that say where a feature is. */
const REGION_COLUMN = /^(state|stusps|province|region|county|district|country|admin\d?)(name|code)?$/;

/** Text without case, accents or punctuation, with a space before each word. */
function fold(text: string): string {
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f'’ʻ]/g, '')
    .replace(/[ßæœøłđðþı]/g, (letter) => PLAIN_LETTERS[letter]);
  return ` ${plain.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim()}`;
}

/** Writes "saint" as "st", so that either spelling finds the other. */
const withShortSaint = (folded: string): string => folded.replace(/ saint(e?)(?= )/g, ' st$1');

/** The regions that a row names, with US states written out. */
function regionsAt({ features }: SolidLayer, row: number, columns: readonly string[]): string[] {
  return columns.map((column) => {
    const text = textOf(features[row].properties?.[column]);
    return (/^st/i.test(column) && stateNamed(text)?.name) || text;
  });
}

/** How well an entry matches, from 0 for its exact name. It is undefined if the entry does not match. */
function rankOf({ name, words }: Entry, query: string, queryWords: readonly string[]): number | undefined {
  if (name.startsWith(query)) return name === query ? 0 : 1;
  // A query may name the place in full and then its state or layer, as in "Springfield, IL".
  if (queryWords.every((word) => words.includes(word)))
    return query.startsWith(`${name} `) ? 1 : name.includes(query) ? 2 : 3;
  return name.replaceAll(' ', '').includes(query.replaceAll(' ', '')) ? 4 : undefined;
}

/** The search index of a map. */
export class MapSearch {
  private readonly entries: Entry[] = [];
  private readonly regionColumns = new Map<SolidLayer, string[]>();

  constructor(private readonly solidLayers: readonly SolidLayer[]) {
    for (const solidLayer of byImportance(solidLayers)) {
      const { features, appearance } = solidLayer;
      const columns = Object.keys(features[0].properties ?? {}).filter((column) =>
        REGION_COLUMN.test(plainName(column)),
      );
      this.regionColumns.set(solidLayer, columns);
      const caption = this.captionOf(solidLayer);
      const common = fold(`${caption} ${caption.replace(/ies\b/, 'y')}`);
      const weightAt = (row: number) => appearance.measure?.values[row] || 0;
      const regions = features.map((_, row) => regionsAt(solidLayer, row, columns).join(' '));
      const inOrder = (a: number, b: number) =>
        weightAt(b) - weightAt(a) || Number(regions[a] > regions[b]) - Number(regions[a] < regions[b]);
      for (const row of [...features.keys()].sort(inOrder)) {
        const name = withShortSaint(fold(nameAt(solidLayer, row)));
        const cells = Object.values(features[row].properties ?? {}).map(textOf);
        const others = fold([...cells, regions[row]].join(' '));
        this.entries.push({
          solidLayer,
          row,
          name,
          words: name + name.replace(/ st(e?) /g, ' saint$1 ') + others + common,
        });
      }
    }
  }

  /** The best `limit` matches, and how many there are in all. Among equal matches, larger values come first, and then regions in order. */
  find(text: string, limit: number): { results: SearchResult[]; total: number } {
    const query = withShortSaint(fold(text));
    const queryWords = query.split(/(?= )/);
    const ranked: Entry[][] = [[], [], [], [], []];
    for (const entry of query.trim() ? this.entries : []) {
      const rank = rankOf(entry, query, queryWords);
      if (rank !== undefined) ranked[rank].push(entry);
    }
    const matches = ranked.flat();
    return {
      results: toldApart(matches.slice(0, limit).map((entry) => this.resultOf(entry))),
      total: matches.length,
    };
  }

  private captionOf(solidLayer: SolidLayer): string {
    return captionOf(solidLayer.layer, this.solidLayers.indexOf(solidLayer));
  }

  private resultOf({ solidLayer, row }: Entry): SearchResult {
    const solid = solidLayer.solidAt(row);
    const caption = this.captionOf(solidLayer);
    const name = nameAt(solidLayer, row) || caption;
    const regions = regionsAt(solidLayer, row, this.regionColumns.get(solidLayer) ?? []).filter(
      (region) => region && region !== name,
    );
    return {
      solid,
      name,
      detail: [...new Set(regions), ...(this.solidLayers.length > 1 ? [caption] : [])].join(' · '),
    };
  }
}

/** Where several results look the same, adds the first column in which they differ to each result's detail. */
function toldApart(results: readonly SearchResult[]): SearchResult[] {
  const alike = new Map<string, FeatureSolid[]>();
  const groups = results.map(({ name, detail, solid }) => {
    const group = getOrInsert(alike, `${name}\n${detail}`, () => []);
    group.push(solid);
    return group;
  });
  return results.map((result, i) => {
    const cards = groups[i].map((solid) => new Map(cardOf(solid).rows));
    const row = cardOf(result.solid).rows.find(([column, text]) =>
      cards.some((card) => card.get(column) !== text),
    );
    return row ? { ...result, detail: [result.detail, row.join(' ')].filter(Boolean).join(' · ') } : result;
  });
}
