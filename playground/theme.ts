import { onClick } from './page.js';

const KEY = 'viewport3d-theme';

/** Uses the system's theme until the user chooses one. The choice is stored if the browser allows that. */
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
