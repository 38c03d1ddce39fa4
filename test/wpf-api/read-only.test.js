import { expect, test } from 'vitest';
import * as library from '../../src/index.js';
import { wpfLineage } from '../../src/xaml/types/wpf-catalog.js';

test('a property is declared read-only if, and only if, it is in WPF', () => {
  const wrong = Object.entries(library).flatMap(([name, type]) => {
    const members = wpfLineage(name).flatMap((each) => each.members);
    const differs = ({ xamlName, options }) => members.includes(options.readOnly ? xamlName : `=${xamlName}`);
    return Object.values(type.properties ?? {})
      .filter(differs)
      .map(({ xamlName }) => `${name}.${xamlName}`);
  });
  expect(wrong).toEqual([]);
  expect(wpfLineage('Grid').flatMap(({ members }) => members)).toContain('=ActualWidth');
});
