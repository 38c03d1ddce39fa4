// The back ends, one of each for the whole page.
import type { Backend } from '../../render/frame/frame.js';
import type { GpuBackend } from '../../render/gpu/gpu-backend.js';
import type { DisplayList } from '../../paint/painter/display-list.js';
import { toImageData } from './canvas.js';
import type { WebCpuBackend } from './cpu.js';
import { resized, type Shown } from './picture-canvas.js';
import { drawDisplayList, renderTextures, soleFrameOf } from '../../render/frame/draw.js';
import { splitBackground } from '../../paint/painter/playback.js';

export type BackendName = 'cpu' | 'gpu';

/** A page that swaps one element for another keeps its threads and memory. */
const LINGER_MS = 1000;

let cpu: WebCpuBackend | undefined;
let gpu: Promise<GpuBackend | undefined> | undefined;
const screens = new Set<Screen>();
let lingering: number | undefined;

const gpuCode = () => import('../../render/gpu/gpu-backend.js');
const cpuCode = () => import('./cpu.js');

async function cpuBackend(): Promise<Backend> {
  const { WebCpuBackend } = await cpuCode();
  return (cpu ??= new WebCpuBackend());
}

async function startGpu(): Promise<GpuBackend | undefined> {
  if (!('gpu' in navigator && (await navigator.gpu.requestAdapter()))) return undefined;
  const backend = await (await gpuCode()).GpuBackend.start(navigator.gpu);
  backend?.addEventListener('lost', () => screens.forEach((screen) => screen.onLost()));
  return backend;
}

/** Undefined where there is no WebGPU, or it is not wanted. */
async function gpuBackend(wanted: BackendName): Promise<GpuBackend | undefined> {
  return wanted === 'gpu' ? (gpu ??= startGpu().catch(() => undefined)) : undefined;
}

/** Fetches a back end while a scene is being fetched, and not after it. */
export async function prepareBackend(wanted: BackendName = 'gpu'): Promise<void> {
  if (!(await gpuBackend(wanted))) await cpuCode().then(({ compileKernel }) => compileKernel());
}

async function stopBackends(): Promise<void> {
  cpu?.stop();
  cpu = undefined;
  await (await gpu)?.release();
}

/** One canvas's share of the back ends. It draws one picture at a time. */
export class Screen {
  /** What drew the last picture. */
  backend: BackendName | undefined;
  #bytes = new Uint8Array();
  #gpuContext: GPUCanvasContext | undefined;
  #hasGpuFailed = false;

  /** `onLost` is called when the last picture has gone with its device. */
  constructor(readonly onLost: () => void) {
    screens.add(this);
    clearTimeout(lingering);
  }

  async draw(displayList: DisplayList, wanted: BackendName = 'gpu'): Promise<Shown> {
    const backend = !this.#hasGpuFailed && (await gpuBackend(wanted));
    try {
      this.backend = 'gpu';
      if (backend) return await this.#onGpu(displayList, backend);
    } catch (error) {
      if (!(error instanceof (await gpuCode()).GpuUnavailableError)) throw error;
      this.#hasGpuFailed = true;
    }
    this.backend = 'cpu';
    return this.#throughMemory(displayList, await cpuBackend());
  }

  /** Nothing may be drawing. */
  async release(): Promise<void> {
    screens.delete(this);
    if (screens.size === 0) lingering = window.setTimeout(() => void stopBackends(), LINGER_MS);
    if (this.#gpuContext) await (await gpu)?.release(this.#gpuContext);
  }

  /** One viewport on a plain background never leaves the GPU. */
  async #onGpu(displayList: DisplayList, backend: GpuBackend): Promise<Shown> {
    const sole = soleFrameOf(displayList);
    if (!sole) return this.#throughMemory(displayList, backend);
    const context = (this.#gpuContext ??= new OffscreenCanvas(1, 1).getContext('webgpu') as GPUCanvasContext);
    const canvas = resized(context.canvas as OffscreenCanvas, displayList);
    const frame = sole.frame && (await renderTextures(sole.frame, backend));
    await backend.present(frame, context, sole.background);
    return canvas.transferToImageBitmap();
  }

  async #throughMemory(displayList: DisplayList, backend: Backend): Promise<ImageData> {
    const { width, height } = displayList;
    if (this.#bytes.length !== 4 * width * height) this.#bytes = new Uint8Array(4 * width * height);
    const pixels = { width, height, data: this.#bytes };
    await drawDisplayList(displayList, backend, pixels);
    return toImageData(pixels, splitBackground(displayList).background[3] === 255);
  }
}
