import { BackendUnavailableError } from '../frame/frame.js';

/** There is no GPU, or it cannot draw this picture. The CPU back end can. */
export class GpuUnavailableError extends BackendUnavailableError {
  constructor(reason: string, wayOut = 'Use the CPU back end.') {
    super(reason, { wayOut });
  }
}

/** Throws if the device cannot hold a buffer of this size. */
export function checkBufferSize({ limits }: GPUDevice, what: string, bytes: number): void {
  const most = largestBuffer(limits);
  const megabytes = (count: number) => `${Math.ceil(count / 2 ** 20)} MB`;
  if (bytes > most)
    throw new GpuUnavailableError(
      `${what} needs ${megabytes(bytes)}, and this GPU allows ${megabytes(most)}`,
    );
}

/** The most bytes in a storage buffer. */
export function largestBuffer(limits: GPUSupportedLimits): number {
  return Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
}

/** Throws if the device cannot hold a texture of this size. */
export function checkTextureSize({ limits }: GPUDevice, what: string, width: number, height: number): void {
  const most = limits.maxTextureDimension2D;
  if (Math.max(width, height) > most)
    throw new GpuUnavailableError(`${what} is ${width}x${height}, and this GPU allows ${most} pixels a side`);
}
