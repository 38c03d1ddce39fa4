import { load, probeAll, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { ruleCases, rulePath, RULES_FOLDER } from '../support/rule-cases.js';

const GRID = 5;
const CHANNELS = [0, 1, 2, 3];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const limited = (level) => Math.max(0, Math.min(255, level));

/** A step's colour by hand: the lights summed at each vertex, mixed by weight, times the brush. */
function sourceOf({ vertices, brush }) {
  const levelAt = ({ normal, ambient, lights, color }, channel) =>
    normal && channel < 3
      ? limited((ambient?.[channel] ?? 0) + sum(lights.map(({ contribution }) => contribution[channel])))
      : color[channel];
  return CHANNELS.map((channel) =>
    limited(
      (sum(vertices.map((vertex) => vertex.weight * levelAt(vertex, channel))) * brush.color[channel]) / 255,
    ),
  );
}

function workOut({ samples, before, steps }) {
  const colors = Array.from({ length: samples }, () => before);
  for (const { passed, shading } of steps.filter(({ outcome }) => outcome === 'drawn')) {
    const source = sourceOf(shading);
    const kept = shading.blend === 'add' ? 1 : 1 - source[3] / 255;
    for (const sample of passed)
      colors[sample] = colors[sample].map((level, i) => limited(source[i] + kept * level));
  }
  return CHANNELS.map((channel) => sum(colors.map((color) => color[channel])) / samples);
}

const colorAt = ({ width, data }, [x, y]) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
const gap = (first, second) => Math.max(...first.map((level, i) => Math.abs(level - second[i])));

/** A grid, and on each of its rows the first pixel at which the colour jumps, which is likely an edge. */
function pointsIn(picture) {
  const along = (length) => Array.from({ length: GRID }, (_, i) => Math.floor(((i + 0.5) * length) / GRID));
  return along(picture.height).flatMap((y) => {
    const edge = [...Array(picture.width).keys()].find(
      (x) => x && gap(colorAt(picture, [x - 1, y]), colorAt(picture, [x, y])) > 12,
    );
    return [...along(picture.width), edge ?? 0].map((x) => [x, y]);
  });
}

/** Each number in an explanation is rounded to a byte, so each may add half a level. */
function slackOf({ steps }) {
  const drawn = steps.filter(({ shading }) => shading);
  return sum(drawn.map(({ shading }) => 1.5 + shading.vertices[0].lights.length / 2));
}

async function expectExplained(xaml, options, mayHave2D) {
  const scene = await load(rulePath(xaml), { root: RULES_FOLDER });
  const picture = await render(scene, options);
  for (const { at, color, viewports, changedBy2D } of await probeAll(scene, pointsIn(picture), options)) {
    expect(color, `at ${at}`).toEqual(colorAt(picture, at));
    for (const trace of viewports)
      expect(gap(workOut(trace), trace.after), `at ${at}`).toBeLessThanOrEqual(slackOf(trace));
    if (viewports.length > 0 && !(mayHave2D && changedBy2D))
      expect(viewports.at(-1).after, `at ${at}`).toEqual(color);
  }
}

const drawable = ruleCases.filter(({ refused }) => !refused);

describe("an explanation's arithmetic ends at the pixel's real colour", () => {
  for (const { name, xaml, width, height, time, aliased, needs } of drawable)
    test(name, () =>
      expectExplained(
        xaml,
        { width, height, time, aliased },
        needs.some((need) => need !== 'core' && need !== 'brush' && need !== 'animation'),
      ),
    );
});

describe('so it does with correct transparency', () => {
  for (const { name, xaml, width, height } of drawable.filter(({ name }) => /^(depth|material)\//.test(name)))
    test(name, () => expectExplained(xaml, { width, height, transparency: 'correct' }, false));
});
