// XAML as a tree that the shrinker can cut. A value is text, an element, or a list of elements.

const NAMESPACES = {
  xmlns: 'http://schemas.microsoft.com/winfx/2006/xaml/presentation',
  'xmlns:x': 'http://schemas.microsoft.com/winfx/2006/xaml',
};

/** An element. Properties that are undefined are left out. */
export function element(type, properties = {}, children = []) {
  const given = Object.entries(properties).filter(([, value]) => value !== undefined);
  return { type, properties: Object.fromEntries(given), children };
}

const holdsElements = (value) => typeof value === 'object';

/** An element and all those within it, outermost first. */
export function elementsIn(root) {
  const within = [...Object.values(root.properties).filter(holdsElements).flat(), ...root.children];
  return [root, ...within.flatMap(elementsIn)];
}

function linesOf({ type, properties, children }) {
  const entries = Object.entries(properties);
  const attributes = entries
    .filter(([, value]) => !holdsElements(value))
    .map(([name, value]) => ` ${name}="${value}"`);
  const members = entries
    .filter(([, value]) => holdsElements(value))
    .map(([name, value]) => element(`${type}.${name}`, {}, [value].flat()))
    .filter((member) => member.children.length);
  const body = [...members, ...children].flatMap(linesOf).map((line) => `  ${line}`);
  const start = `<${type}${attributes.join('')}`;
  return body.length ? [`${start}>`, ...body, `</${type}>`] : [`${start} />`];
}

export function toXaml(root) {
  return `${linesOf({ ...root, properties: { ...NAMESPACES, ...root.properties } }).join('\n')}\n`;
}
