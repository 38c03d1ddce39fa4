import { WasmKernel } from '../math/wasm-kernel.js';
import { compiled } from './kernel/compiled.js';

/** The exports of kernel/index.ts, which are described where they are defined. */
// prettier-ignore
interface MeshFunctions {
  readonly markVertices: (indices: number, count: number, marks: number) => void;
  readonly unmarkInfinite: (points: number, count: number, marks: number) => void;
  readonly encloseRuns: (points: number, count: number, run: number, boxes: number) => void;
  readonly measureFaces: (positions: number, corners: number, count: number, faces: number) => void;
  readonly copyFaceNormals: (faces: number, count: number, normals: number) => void;
  readonly addFaces: (faces: number, groups: number, count: number, sums: number, mayBeCreased: number, leastSquaredCosine: number) => void;
  readonly narrowToUnits: (vectors: number, count: number, units: number) => void;
}

/** The loops that find a mesh's normals and extent. */
export const meshKernel = /* @__PURE__ */ new WasmKernel<MeshFunctions>(compiled);
