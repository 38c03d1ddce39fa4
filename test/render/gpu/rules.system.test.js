import { describe, test } from 'vitest';
import { ruleCases } from '../../support/rule-cases.js';
import { expectPictureOfWpf } from '../../support/rule-pictures.js';
import './swiftshader.js';

describe('on the GPU, a rule scene looks as it does in WPF', () => {
  for (const rule of ruleCases.filter(({ refused }) => !refused))
    test(rule.name, () => expectPictureOfWpf(rule, 'gpu'));
});
