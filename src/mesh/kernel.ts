import { WasmKernel } from '../math/wasm-kernel.js';
import { compiled } from './kernel/compiled.js';

/** The exports of kernel/index.ts, which are described where they are defined. */
// prettier-ignore
interface MeshFunctions {
  readonly filterRecentCorners: (facets: number, count: number, recent: number, candidateCount: number, candidates: number, points: number) => number;
  readonly findVertices: (points: number, count: number, table: number, bits: number, vertices: number, vertexCount: number, vertexOf: number) => number;
  readonly resolveCandidates: (candidates: number, count: number, vertexOf: number) => void;
  readonly markVertices: (indices: number, count: number, marks: number) => void;
  readonly unmarkInfinite: (points: number, count: number, marks: number) => void;
  readonly encloseRuns: (points: number, count: number, run: number, boxes: number) => void;
  readonly measureFaces: (positions: number, corners: number, count: number, faces: number) => void;
  readonly copyFaceNormals: (faces: number, count: number, normals: number) => void;
  readonly addFaces: (faces: number, groups: number, count: number, sums: number, mayBeCreased: number, leastSquaredCosine: number) => void;
  readonly narrowToUnits: (vectors: number, count: number, units: number) => void;
}

/** The loops that weld meshes, and find their normals and extents. */
export const meshKernel = /* @__PURE__ */ new WasmKernel<MeshFunctions>(compiled);
