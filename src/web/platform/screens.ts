// The back ends, one of each for the whole page, and how their pictures become bitmaps.
import type { Backend } from '../../render/frame/frame.js';
import type { Recording } from '../../ui/painter/recording.js';
import { toImageData } from './canvas.js';
import type { WebCpuBackend } from './cpu.js';

export type BackendName = 'cpu' | 'gpu';

/** A page that swaps one element for another keeps its threads and memory. */
const LINGER_MS = 1000;

let cpu: WebCpuBackend | undefined;
let users = 0;
let lingering: number | undefined;

async function cpuBackend(): Promise<Backend> {
  const { WebCpuBackend } = await import('./cpu.js');
  return (cpu ??= new WebCpuBackend());
}

function stopBackends(): void {
  cpu?.stop();
  cpu = undefined;
}

/** One canvas's share of the back ends. It draws one picture at a time. */
export class Screen {
  /** What drew the last picture. */
  backend: BackendName | undefined;
  #bytes = new Uint8Array();

  constructor() {
    users++;
    clearTimeout(lingering);
  }

  async draw(recording: Recording): Promise<ImageBitmap> {
    this.backend = 'cpu';
    return this.#throughMemory(recording, await cpuBackend());
  }

  /** Nothing may be drawing. */
  release(): void {
    if (--users === 0) lingering = window.setTimeout(stopBackends, LINGER_MS);
  }

  async #throughMemory(recording: Recording, backend: Backend): Promise<ImageBitmap> {
    const { width, height } = recording;
    if (this.#bytes.length !== 4 * width * height) this.#bytes = new Uint8Array(4 * width * height);
    const pixels = { width, height, data: this.#bytes };
    await recording.draw(backend, pixels);
    return createImageBitmap(toImageData(pixels));
  }
}
