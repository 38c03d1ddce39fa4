import { rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from 'viewport3d';
import { load, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { compareExactly, comparePictures } from '../support/compare.js';
import { readPicture, sideBySide, writePicture } from '../support/pictures.js';
import { ruleCases, rulePath, RULES_FOLDER } from '../support/rule-cases.js';

/** Texture filters and 2D rasterisers are free to differ from WPF's. Nothing else is. */
const INEXACT_NEEDS = ['brush', 'drawing', 'text', 'control', 'interactive2d'];
const EXACT_LEVELS = 2;

async function renderCase({ xaml, width, height, time, aliased }) {
  const scene = await load(rulePath(xaml), { root: RULES_FOLDER });
  return render(scene, { width, height, time, aliased });
}

function mismatchOf(wpf, ours, { needs, minified }) {
  const hasText = needs.includes('text') || needs.includes('control');
  const isExact = !needs.some((need) => INEXACT_NEEDS.includes(need));
  return (
    comparePictures(wpf, ours, { hasText, minified }) ??
    (isExact ? compareExactly(wpf, ours, EXACT_LEVELS) : undefined)
  );
}

describe('a rule scene looks as it does in WPF', () => {
  for (const rule of ruleCases.filter(({ refused }) => !refused)) {
    test(rule.name, async () => {
      const evidence = fileURLToPath(new URL(`../output/rules/${rule.png}`, import.meta.url));
      await rm(evidence, { force: true });
      const [wpf, ours] = await Promise.all([readPicture(rulePath(rule.png)), renderCase(rule)]);
      const mismatch = mismatchOf(wpf, ours, rule);
      if (mismatch?.wrong) await writePicture(evidence, sideBySide(wpf, ours, mismatch.wrong));
      expect(mismatch?.reason, `${mismatch?.reason}. See ${evidence}`).toBeUndefined();
    });
  }
});

describe('a scene that WPF refuses is refused, with the place of the fault', () => {
  for (const rule of ruleCases.filter(({ refused }) => refused)) {
    test(rule.name, async () => {
      const error = await renderCase(rule).then(
        () => 'a picture',
        (reason) => reason,
      );
      expect(error).toBeInstanceOf(InputError);
      const { file, line, column } = error.location ?? {};
      expect(file).toContain(basename(rule.xaml));
      expect(line).toBeGreaterThan(0);
      expect(column).toBeGreaterThan(0);
      expect(error.message).toContain(`${file}:${line}:${column}: `);
    });
  }
});
