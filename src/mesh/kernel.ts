import { WasmKernel } from '../math/wasm-kernel.js';
import { compiled } from './kernel/compiled.js';

/** The exports of kernel/index.ts, which are described where they are defined. */
// prettier-ignore
interface MeshFunctions {
  readonly measureFaces: (positions: number, corners: number, count: number, faces: number) => void;
  readonly copyFaceNormals: (faces: number, count: number, normals: number) => void;
}

/** The loops that find the normals of faces. Every page downloads this kernel, so it holds nothing else. */
export const meshKernel = /* @__PURE__ */ new WasmKernel<MeshFunctions>(compiled);
