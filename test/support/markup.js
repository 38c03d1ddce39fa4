import { parse } from 'viewport3d/node';

export const NAMESPACES = [
  'xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"',
  'xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"',
  'xmlns:sys="clr-namespace:System;assembly=mscorlib"',
  'xmlns:v="urn:viewport3d"',
  'xmlns:app="clr-namespace:App"',
].join(' ');

/** A StackPanel around `content`, which starts on line 2, laid out in 400 by 400. */
export async function panelWith(content, options) {
  const scene = await parse(`<StackPanel ${NAMESPACES}>\n${content}</StackPanel>`, options);
  const layOut = () => scene.root.layOut([400, 400]);
  layOut();
  return { scene, layOut, named: new Proxy({}, { get: (_, name) => scene.findName(name) }) };
}

export function resources(content) {
  return `<StackPanel.Resources>${content}</StackPanel.Resources>`;
}

/** An element and all that is drawn within it. */
export function visualsIn(element) {
  return [element, ...element.visualChildren.flatMap(visualsIn)];
}

/** The texts that an element shows. */
export function textsIn(element) {
  return visualsIn(element)
    .filter((visual) => visual.typeName === 'TextBlock' && visual.isVisible)
    .map(({ text }) => text);
}

export function reasons(scene) {
  return scene.warnings.map(({ reason }) => reason);
}
