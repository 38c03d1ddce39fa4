/** WPF's names for the keys that the DOM names differently, by the DOM's name in lower case. */
const WPF_KEYS = new Map(
  Object.entries({
    ' ': 'Space',
    backspace: 'Back',
    control: 'LeftCtrl',
    shift: 'LeftShift',
    alt: 'LeftAlt',
    meta: 'LWin',
    arrowleft: 'Left',
    arrowright: 'Right',
    arrowup: 'Up',
    arrowdown: 'Down',
    '+': 'Add',
    '-': 'Subtract',
    '*': 'Multiply',
    '/': 'Divide',
    ',': 'OemComma',
    '.': 'OemPeriod',
    '=': 'OemPlus',
  }),
);

/** The member of WPF's enumeration Key for a key that the DOM names, such as 'A' for 'a', or 'D1' for '1'. */
export function wpfKeyOf(key: string): string {
  if (/^\d$/.test(key)) return `D${key}`;
  return WPF_KEYS.get(key.toLowerCase()) ?? (key.length === 1 ? key.toUpperCase() : key);
}
