import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { load } from 'viewport3d/node';
import { differencesFrom } from '../support/answers.js';
import { ruleCases, rulePath, RULES_FOLDER } from '../support/rule-cases.js';

test.each(ruleCases.filter(({ json }) => json))(
  "$name has WPF's layout, bounds, hits and animated values",
  async ({ xaml, json, needs }) => {
    const scene = await load(rulePath(xaml), { root: RULES_FOLDER });
    const answers = JSON.parse(readFileSync(rulePath(json), 'utf8'));
    expect(differencesFrom(answers, scene, needs.includes('text') || needs.includes('control'))).toEqual([]);
  },
);
