import { Border, Genie, Image, Ripple } from 'viewport3d';
import { render } from 'viewport3d/node';
import { ISOLATED, startBrowser } from '../../test/support/browser.js';
import { checkerTexture } from '../scenes/workloads.js';
import { UNCAPPED_WITHOUT_GPU } from '../support/browser.js';
import { atLeast, atMost, milliseconds, printTable } from '../support/report.js';

export const title = 'genie and ripple at 800x600 on one thread, and the ripple against jquery.ripples';

const [WIDTH, HEIGHT] = [800, 600];
const MOST_SCRIPT_MILLISECONDS = 2;
const PAGE_SECONDS = 4;

const picture = (width, height) => new Image({ source: checkerTexture(), width, height, stretch: 'Fill' });

/** Each gives the effect and a function that moves it to a frame. The square ripple has 256x256 cells. */
const EFFECTS = {
  genie() {
    const genie = new Genie({
      child: picture(700, 450),
      verticalAlignment: 'Top',
      horizontalAlignment: 'Center',
    });
    return [new Border({ child: genie }), (frame) => (genie.progress = (1 + (frame % 40)) / 42)];
  },
  ripple: () => rainOn(picture(WIDTH, HEIGHT)),
  'ripple, 256x256': () => rainOn(picture(HEIGHT, HEIGHT)),
};

function rainOn(child) {
  const ripple = new Ripple({ child, rain: 6, horizontalAlignment: 'Center' });
  ripple.beginAnimation('time', null);
  return [ripple, (frame) => (ripple.time = 2 + frame / 60)];
}

/** Script is what `render` does before it returns: the simulation, the mesh and the Frame. */
async function timeEffect(name) {
  const [root, moveTo] = EFFECTS[name]();
  const options = {
    width: WIDTH,
    height: HEIGHT,
    threads: 1,
    aliased: name !== 'genie',
    into: new Uint8Array(4 * WIDTH * HEIGHT),
  };
  const [warmUp, frames] = [80, 80];
  let [script, whole] = [0, 0];
  for (let frame = 0; frame < warmUp + frames; frame++) {
    const start = performance.now();
    moveTo(frame);
    const drawn = render(root, options);
    const recorded = performance.now();
    await drawn;
    if (frame < warmUp) continue;
    script += (recorded - start) / frames;
    whole += (performance.now() - start) / frames;
  }
  return {
    Effect: name,
    Script: milliseconds(script),
    'Of 2 ms': atMost(script / MOST_SCRIPT_MILLISECONDS, 1),
    Frame: milliseconds(whole),
    'Of 60 a second': atLeast(1000 / whole / 60, 1),
  };
}

/** Each rains on #pool, and adds one to `window.drawn` for every picture that it makes. */
const RIPPLES = {
  viewport3d: `<script type="module">
    import { ripple } from '/dist/browser/effects.js';
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (...given) {
      window.drawn++;
      putImageData.apply(this, given);
    };
    ripple(pool, { rain: 6 });
  </script>`,
  'jquery.ripples': `<script src="/node_modules/jquery/dist/jquery.js"></script>
    <script src="/node_modules/jquery.ripples/dist/jquery.ripples.js"></script>
    <script type="module">
      const water = $(pool).ripples({ resolution: 256 }).data('ripples');
      const { render } = water;
      water.render = () => (window.drawn++, render.call(water));
      setInterval(() => water.drop(800 * Math.random(), 600 * Math.random(), 20, 0.05), 1000 / 6);
    </script>`,
};

async function frameRateOf(site, name) {
  const pool = `<div id="pool" style="width:${WIDTH}px;height:${HEIGHT}px;background:url(/test/rules/images/letter.png) 0 0/100% 100%"></div>`;
  const page = await site.open(`${pool}<script>window.drawn = 0</script>${RIPPLES[name]}`, { head: '' });
  await page.waitForFunction('window.drawn > 100', null, { polling: 100 });
  return page.evaluate(async (seconds) => {
    const [first, start] = [window.drawn, performance.now()];
    await new Promise((done) => setTimeout(done, 1000 * seconds));
    return (1000 * (window.drawn - first)) / (performance.now() - start);
  }, PAGE_SECONDS);
}

/** SwiftShader uses every core in any page. viewport3d can only in one that is isolated. */
const PAGES = { 'a plain page': {}, 'an isolated page': ISOLATED };

async function compareRipples(label, headers) {
  const site = await startBrowser({ args: UNCAPPED_WITHOUT_GPU, headers });
  try {
    const [ours, peer] = [await frameRateOf(site, 'viewport3d'), await frameRateOf(site, 'jquery.ripples')];
    return {
      'Frames a second in Chromium': label,
      viewport3d: ours.toFixed(1),
      'jquery.ripples': peer.toFixed(1),
      Ratio: atLeast(ours / peer, 2),
    };
  } finally {
    await site.close();
  }
}

export async function run({ quick }) {
  const rows = [];
  for (const name of Object.keys(EFFECTS)) rows.push(await timeEffect(name));
  printTable(rows);
  if (quick) return;
  const pages = [];
  for (const [label, headers] of Object.entries(PAGES)) pages.push(await compareRipples(label, headers));
  console.log();
  printTable(pages);
}
