import { WasmKernel } from '../math/wasm-kernel.js';
import { compiled } from './kernel/compiled.js';

/** The exports of kernel/index.ts, which are described where they are defined. */
// prettier-ignore
interface ExtentFunctions {
  readonly markVertices: (indices: number, count: number, marks: number) => void;
  readonly unmarkInfinite: (points: number, count: number, marks: number) => void;
  readonly encloseRuns: (points: number, count: number, run: number, boxes: number) => void;
}

/** The loops that find the positions that are drawn, and boxes around them. */
export const extentKernel = /* @__PURE__ */ new WasmKernel<ExtentFunctions>(compiled);
