import { WasmKernel } from '../../math/wasm-kernel.js';
import { compiled } from './kernel/compiled.js';

/** The exports of kernel/index.ts, which are described where they are defined. */
// prettier-ignore
interface ConnectivityFunctions {
  readonly filterRecentCorners: (facets: number, count: number, recent: number, candidateCount: number, candidates: number, points: number) => number;
  readonly findVertices: (points: number, count: number, table: number, bits: number, vertices: number, vertexCount: number, vertexOf: number) => number;
  readonly resolveCandidates: (candidates: number, count: number, vertexOf: number) => void;
  readonly measureFaces: (positions: number, corners: number, count: number, faces: number) => void;
  readonly addFaces: (faces: number, groups: number, count: number, sums: number, mayBeCreased: number, leastSquaredCosine: number) => void;
  readonly narrowToUnits: (vectors: number, count: number, units: number) => void;
  readonly chainEdges: (start: number, end: number, count: number, corners: number, firsts: number, nexts: number) => void;
  readonly pairEdges: (start: number, end: number, corners: number, firsts: number, neighbours: number, waiting: number) => void;
  readonly isWoundOneWay: (start: number, end: number, corners: number, neighbours: number) => number;
  readonly findSmoothEdges: (start: number, end: number, neighbours: number, normals: number, leastCosine: number, smooth: number) => void;
  readonly selectTriangles: (corners: number, count: number, first: number, marks: number, numbers: number, selected: number, total: number) => number;
  readonly renumberCorners: (start: number, end: number, corners: number, renumbered: number, used: number, total: number) => number;
  readonly numberFans: (start: number, end: number, corners: number, used: number, marks: number, neighbours: number, smooth: number, fans: number, vertices: number, total: number) => number;
}

/** The loops that weld corners, pair edges, and find fans and their normals. */
export const connectivityKernel = /* @__PURE__ */ new WasmKernel<ConnectivityFunctions>(compiled);

/** Calls `loop` for ranges that cover 0 to `count`. The engine switches to optimised code only between calls. */
export function inRanges(count: number, loop: (start: number, end: number) => void): void {
  for (let start = 0; start < count; start += 8192) loop(start, Math.min(start + 8192, count));
}
