// A real GPU whose use is counted, and whose limits can be lowered. It does not say that it is SwiftShader,
// so it is driven as a graphics card is.
import { nodeGpu } from '../../../src/node/gpu-backend.js';
import { GpuBackend } from '../../../src/render/gpu/gpu-backend.js';
import { blank } from '../cpu/frames.js';
import './swiftshader.js';

const gpu = nodeGpu();

/** Calls `listener(result, ...arguments)` after each call of a method. */
function watch(object, method, listener) {
  const original = object[method].bind(object);
  Object.defineProperty(object, method, {
    value(...args) {
      const result = original(...args);
      listener(result, ...args);
      return result;
    },
  });
}

/**
 * `alive` has the buffers and textures not yet destroyed, `written` the arrays uploaded, and `draws` the number of
 * instances in each draw call recorded. `onSubmit` is called as work goes to the GPU.
 */
export async function startWatched(limits = {}) {
  const watched = { alive: new Set(), written: [], draws: [], devices: [], hasAdapter: true, onSubmit() {} };
  async function requestDevice(adapter, descriptor) {
    const device = await adapter.requestDevice(descriptor);
    watched.devices.push(device);
    const { queue } = device;
    Object.defineProperties(device, {
      queue: { value: queue },
      limits: { value: { ...descriptor.requiredLimits, ...limits } },
    });
    for (const method of ['createBuffer', 'createTexture']) {
      watch(device, method, (resource) => {
        watched.alive.add(resource);
        watch(resource, 'destroy', () => watched.alive.delete(resource));
      });
    }
    watch(device, 'createRenderBundleEncoder', (encoder) =>
      watch(encoder, 'drawIndexed', (_, count, instances) => watched.draws.push(instances)),
    );
    watch(queue, 'writeBuffer', (_, buffer, offset, array) => watched.written.push(array));
    watch(queue, 'writeTexture', (_, destination, array) => watched.written.push(array));
    watch(queue, 'submit', () => watched.onSubmit(device));
    return device;
  }
  watched.backend = await GpuBackend.start({
    async requestAdapter() {
      const adapter = watched.hasAdapter ? await gpu.requestAdapter() : null;
      return (
        adapter && {
          info: {},
          limits: adapter.limits,
          requestDevice: (descriptor) => requestDevice(adapter, descriptor),
        }
      );
    },
  });
  return watched;
}

/** Node has no canvas, so this stands for a canvas and its context, and can be read. Its width is a multiple of 64. */
export function readableCanvas(width, height) {
  const canvas = { width, height };
  let device, texture;
  const create = (method, descriptor) => Object.getPrototypeOf(device)[method].call(device, descriptor);
  return {
    ...canvas,
    canvas,
    getContext() {
      return this;
    },
    configure(configuration) {
      ({ device } = configuration);
      const COPY_SRC = 1;
      texture = create('createTexture', {
        ...configuration,
        size: canvas,
        usage: configuration.usage | COPY_SRC,
      });
    },
    unconfigure: () => texture.destroy(),
    getCurrentTexture: () => texture,
    async read() {
      const picture = blank(width, height);
      const [MAP_READ, COPY_DST] = [1, 8];
      const buffer = create('createBuffer', { size: picture.data.length, usage: MAP_READ | COPY_DST });
      const encoder = device.createCommandEncoder();
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * width }, canvas);
      device.queue.submit([encoder.finish()]);
      await buffer.mapAsync(MAP_READ);
      picture.data.set(new Uint8Array(buffer.getMappedRange()));
      return picture;
    },
  };
}
