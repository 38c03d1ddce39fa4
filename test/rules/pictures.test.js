import { basename } from 'node:path';
import { InputError } from 'viewport3d';
import { describe, expect, test } from 'vitest';
import { ruleCases } from '../support/rule-cases.js';
import { expectPictureOfWpf, renderCase } from '../support/rule-pictures.js';

describe('a rule scene looks as it does in WPF', () => {
  for (const rule of ruleCases.filter(({ refused }) => !refused))
    test(rule.name, () => expectPictureOfWpf(rule, 'cpu'));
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
