import { SolidColorBrush } from '../../paint/brushes/index.js';
import { Color } from '../../math/index.js';
import { SystemResourceKey } from '../../properties/resources.js';

/** Statics that are made when first read, each with a resource key under `nameKey`. */
function withKeys(typeName: string, makers: Iterable<readonly [string, () => unknown]>): object {
  const statics = { typeName };
  for (const [name, make] of makers) {
    let key: SystemResourceKey | undefined;
    const getKey = (): SystemResourceKey => (key ??= new SystemResourceKey(`${typeName}.${name}`, make()));
    Object.defineProperty(statics, name, { enumerable: true, get: () => getKey().value });
    Object.defineProperty(statics, `${name}Key`, { enumerable: true, get: getKey });
  }
  return statics;
}

function constants(typeName: string, values: Record<string, unknown>): object {
  return withKeys(
    typeName,
    Object.entries(values).map(([name, value]) => [name, () => value]),
  );
}

const NAMES_BY_COLOR = {
  '#000':
    'activeCaptionText controlText desktop inactiveCaptionText inactiveSelectionHighlightText infoText menuText windowText',
  '#FFF': 'controlLightLight highlightText window',
  '#F0F0F0': 'control inactiveSelectionHighlight menu menuBar',
  '#0078D7': 'accent highlight menuHighlight',
  '#B4B4B4': 'activeBorder',
  '#99B4D1': 'activeCaption',
  '#ABABAB': 'appWorkspace',
  '#A0A0A0': 'controlDark',
  '#696969': 'controlDarkDark',
  '#E3E3E3': 'controlLight',
  '#B9D1EA': 'gradientActiveCaption',
  '#D7E4F2': 'gradientInactiveCaption',
  '#6D6D6D': 'grayText',
  '#0066CC': 'hotTrack',
  '#F4F7FC': 'inactiveBorder',
  '#BFCDDB': 'inactiveCaption',
  '#FFFFE1': 'info',
  '#C8C8C8': 'scrollBar',
  '#646464': 'windowFrame',
};

// The colours, fonts and parameters are those of a default Windows 10, whatever the machine.
export const SystemColors = withKeys(
  'SystemColors',
  Object.entries(NAMES_BY_COLOR).flatMap(([color, names]) =>
    names
      .split(' ')
      .flatMap((name) => [
        [`${name}Color`, () => Color.from(color)] as const,
        [`${name}Brush`, () => new SolidColorBrush(color).freeze()] as const,
      ]),
  ),
);

export const SystemFonts = constants(
  'SystemFonts',
  Object.fromEntries(
    ['caption', 'icon', 'menu', 'message', 'smallCaption', 'status'].flatMap((use) =>
      Object.entries({ Family: 'Segoe UI', Size: 12, Style: 'Normal', Weight: 'Normal' }).map(
        ([part, value]) => [`${use}Font${part}`, value],
      ),
    ),
  ),
);

export const SystemParameters = constants('SystemParameters', {
  primaryScreenWidth: 1920,
  primaryScreenHeight: 1080,
  fullPrimaryScreenWidth: 1920,
  fullPrimaryScreenHeight: 1017,
  horizontalScrollBarButtonWidth: 17,
  horizontalScrollBarHeight: 17,
  verticalScrollBarButtonHeight: 17,
  verticalScrollBarWidth: 17,
  scrollWidth: 17,
  scrollHeight: 17,
  highContrast: false,
});
