// The back ends, one of each for the whole page.
import type { Backend } from '../../render/frame/frame.js';
import { fillTextures } from '../../paint/textures/deferred.js';
import type { GpuBackend } from '../../render/gpu/gpu-backend.js';
import type { Recording } from '../../paint/painter/recording.js';
import { toImageData } from './canvas.js';
import type { WebCpuBackend } from './cpu.js';
import { resized, type Shown } from './picture-canvas.js';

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

  async draw(recording: Recording, wanted: BackendName = 'gpu'): Promise<Shown> {
    const backend = !this.#hasGpuFailed && (await gpuBackend(wanted));
    try {
      this.backend = 'gpu';
      if (backend) return await this.#onGpu(recording, backend);
    } catch (error) {
      if (!(error instanceof (await gpuCode()).GpuUnavailableError)) throw error;
      this.#hasGpuFailed = true;
    }
    this.backend = 'cpu';
    return this.#throughMemory(recording, await cpuBackend());
  }

  /** Nothing may be drawing. */
  async release(): Promise<void> {
    screens.delete(this);
    if (screens.size === 0) lingering = window.setTimeout(() => void stopBackends(), LINGER_MS);
    if (this.#gpuContext) await (await gpu)?.release(this.#gpuContext);
  }

  /** One viewport on a plain background never leaves the GPU. */
  async #onGpu(recording: Recording, backend: GpuBackend): Promise<Shown> {
    const { frame, background, rest } = recording.opening();
    if (rest.length > 0) return this.#throughMemory(recording, backend);
    const context = (this.#gpuContext ??= new OffscreenCanvas(1, 1).getContext('webgpu') as GPUCanvasContext);
    const canvas = resized(context.canvas as OffscreenCanvas, recording);
    for (const request of frame ? fillTextures(frame) : []) await backend.draw(...request);
    await backend.present(frame, context, background);
    return canvas.transferToImageBitmap();
  }

  async #throughMemory(recording: Recording, backend: Backend): Promise<ImageData> {
    const { width, height } = recording;
    if (this.#bytes.length !== 4 * width * height) this.#bytes = new Uint8Array(4 * width * height);
    const pixels = { width, height, data: this.#bytes };
    await recording.draw(backend, pixels);
    return toImageData(pixels, recording.opening().background[3] === 255);
  }
}
