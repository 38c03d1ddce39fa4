import { type Frame, type PixelBox, reverseDepth, shadesPixels } from '../frame/frame.js';
import { LIGHT_SIZE } from '../frame/layout.js';
import { BufferUsage } from './constants.js';
import type { Pipelines } from './pipelines.js';
import { checkBufferSize } from './unavailable.js';

/** A binding cannot be empty, so each buffer has room for at least one record. */
const MIN_BYTES = 512;
/** The bindings that are uniform buffers. The rest are storage buffers. */
const UNIFORMS = [0, 7];
const NO_PHYSICAL_ARRAYS = Array<Float32Array>(4).fill(new Float32Array(0));

/** The shader's View, for drawing one box of the picture. */
function viewOf(frame: Frame, { left, top, right, bottom }: PixelBox, samples: number): Float32Array {
  const [width, height] = [right - left, bottom - top];
  const view = new Float32Array(24);
  view.set(reverseDepth(frame.projection));
  for (let row = 0; row < 16; row += 4) {
    view[row] = (2 * view[row] - (left + right) * view[row + 3]) / width;
    view[row + 1] = ((top + bottom) * view[row + 3] - 2 * view[row + 1]) / height;
  }
  view.set(frame.ambient, 16);
  view.set([frame.lights.length / LIGHT_SIZE, width, height, samples], 19);
  return view;
}

/** A Frame's records on the GPU. Only the arrays that are not those of the last Frame are written. */
export class FrameBuffers {
  private readonly buffers: (GPUBuffer | undefined)[] = [];
  private readonly written: ArrayBufferView[] = [];
  private group: GPUBindGroup | undefined;

  constructor(private readonly pipelines: Pipelines) {}

  /**
   * Uploads a frame's records. The bind group that is returned stays the same for as long as the records fit their
   * buffers.
   */
  write(frame: Frame, passes: Int32Array, box: PixelBox, samples: number): GPUBindGroup {
    const { device, frameLayout, physical } = this.pipelines;
    const arrays = [
      viewOf(frame, box, samples),
      passes,
      frame.matrices,
      frame.paints,
      frame.lights,
      frame.normalMatrices,
      frame.maps,
      ...(physical && shadesPixels(frame) ? physical.physicalArrays(frame) : NO_PHYSICAL_ARRAYS),
    ];
    const buffers = arrays.map((array, index) => {
      const size = Math.max(MIN_BYTES, array.byteLength);
      let buffer = this.buffers[index];
      if (!buffer || size > buffer.size || size < buffer.size / 4) {
        checkBufferSize(device, 'the list of models', size);
        buffer?.destroy();
        const usage =
          BufferUsage.COPY_DST | (UNIFORMS.includes(index) ? BufferUsage.UNIFORM : BufferUsage.STORAGE);
        buffer = this.buffers[index] = device.createBuffer({ size, usage });
        this.group = undefined;
      }
      if (array !== this.written[index] && array.length > 0) device.queue.writeBuffer(buffer, 0, array);
      this.written[index] = array;
      return { buffer };
    });
    return (this.group ??= this.pipelines.bind(frameLayout, buffers));
  }

  destroy(): void {
    for (const buffer of this.buffers) buffer?.destroy();
  }
}
