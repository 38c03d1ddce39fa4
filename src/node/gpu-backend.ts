import { GpuBackend, GpuUnavailableError } from '../render/gpu/gpu-backend.js';
import { requireInstalled } from './package-files.js';

interface Dawn {
  create(options: string[]): GPU;
}

/** WebGPU from the optional package. */
export function nodeGpu(): GPU {
  try {
    return (requireInstalled('webgpu') as Dawn).create([]);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code === 'MODULE_NOT_FOUND'
      ? new GpuUnavailableError(
          'the GPU back end needs the package webgpu, which is not installed',
          'Run "npm install webgpu", or use the CPU back end.',
        )
      : new GpuUnavailableError(`the package webgpu does not load on this machine: ${message}`);
  }
}

let backend: GpuBackend | undefined;

/** The GPU back end. Its device and uploads are reused. */
export async function gpuBackend(): Promise<GpuBackend> {
  backend ??= await GpuBackend.start(nodeGpu());
  if (backend) return backend;
  throw new GpuUnavailableError(
    'WebGPU found no graphics adapter',
    "Install the GPU's driver (on Linux, its Vulkan driver and libvulkan1), or use the CPU back end.",
  );
}
