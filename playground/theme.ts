import { onClick } from './page.js';

const KEY = 'viewport3d-theme';

/** Follows the system until the user chooses. The choice lasts where the browser lets the page store it. */
export function startTheme(): void {
  const { style } = document.documentElement;
  const isDark = () =>
    style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  let storage: Storage | undefined;
  try {
    storage = localStorage;
  } catch {
    // Site data is blocked.
  }
  style.colorScheme = storage?.getItem(KEY) ?? '';
  onClick('theme', () => {
    style.colorScheme = isDark() ? 'light' : 'dark';
    storage?.setItem(KEY, style.colorScheme);
  });
}
