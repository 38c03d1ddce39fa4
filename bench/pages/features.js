// What bench/benchmarks/page.js times. Each task sets its page up, and gives the work of the first picture and of a next.
import { addHandler } from 'viewport3d';
import { genie, ripple } from 'viewport3d/effects';
import { buildMap } from 'viewport3d/geo';
import 'viewport3d/web';
import { nudge, pointerAt } from '../features/inputs/motions.js';

function add(tag, { width, height }, properties) {
  const element = Object.assign(document.createElement(tag), properties);
  element.style.cssText = `float:left;width:${width}px;height:${height}px`;
  return document.body.appendChild(element);
}

const shown = (view) =>
  new Promise((resolve, reject) => {
    view.addEventListener('load', () => resolve(view));
    view.addEventListener('error', ({ error }) => reject(error));
  });

async function redraw({ presenter }) {
  nudge(presenter.root);
  presenter.invalidate();
  await presenter.draw();
}

/** `count` elements, each given the properties that `source` makes. */
function views(size, source, count = 1) {
  let all;
  return {
    async first() {
      const properties = await source();
      all = await Promise.all(
        Array.from({ length: count }, () => shown(add('viewport-3d', size, properties))),
      );
    },
    next: () => Promise.all(all.map(redraw)),
  };
}

/** Resolves when an effect has next drawn its overlay. */
const nextOverlay = () =>
  new Promise((resolve) => {
    const { prototype } = CanvasRenderingContext2D;
    const { putImageData } = prototype;
    prototype.putImageData = function (...given) {
      prototype.putImageData = putImageData;
      resolve(putImageData.apply(this, given));
    };
  });

export const TASKS = {
  show: ({ url, size, count, options, html = '' }) =>
    views(size, () => ({ ...options, src: url, innerHTML: html }), count),

  map: ({ url, size }) => views(size, async () => ({ scene: buildMap(await (await fetch(url)).json()) })),

  async pointer({ url, size }) {
    const view = await shown(add('viewport-3d', size, { src: url }));
    let hits = 0;
    addHandler(view.scene.root, 'MouseMove', ({ hit }) => hit && hits++);
    view.controls = true;
    while (!view.shadowRoot.querySelector('[part=view]')) await new Promise(requestAnimationFrame);
    const move = (frame) => {
      const [clientX, clientY] = pointerAt(frame, size);
      const event = new PointerEvent('pointermove', { clientX, clientY, button: -1 });
      view.shadowRoot.querySelector('[part=view]').dispatchEvent(event);
      if (hits === 0) throw new Error('The pointer hit nothing.');
    };
    return { first: () => move(0), next: move };
  },

  genie({ html, size }) {
    const card = add('div', size, { innerHTML: html });
    let effect;
    return {
      async first() {
        effect = genie(card, { x: size.width / 2, y: size.height + 80, width: 40, height: 40 });
        effect.pause();
        await effect.ready;
      },
      next(frame) {
        effect.currentTime = 100 + (frame % 300);
        return nextOverlay();
      },
    };
  },

  ripple({ html, size }) {
    const card = add('div', size, { innerHTML: html });
    return { first: () => (ripple(card, { rain: 20 }), nextOverlay()), next: nextOverlay };
  },
};

/** Each shows one more scene, and leaves the page with as many elements as it had. */
export const CHURNS = {
  'elements added and removed': async (src) => {
    const view = add('viewport-3d', { width: 160, height: 120 }, { src, controls: true });
    (await shown(view)).remove();
  },
  'changes of src': (src) =>
    new Promise((onload, onerror) => {
      const view = document.querySelector('viewport-3d') ?? add('viewport-3d', { width: 160, height: 120 });
      Object.assign(view, { src, controls: true, onload, onerror });
    }),
};
