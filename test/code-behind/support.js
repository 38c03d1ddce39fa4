import { parse } from 'viewport3d/node';

export const NAMESPACES = [
  'xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"',
  'xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"',
  'xmlns:sys="clr-namespace:System;assembly=mscorlib"',
  'xmlns:local="clr-namespace:Demo"',
].join(' ');

/** The XAML of a window whose class is Demo.MainWindow. */
export function windowXaml(content = '', attributes = '') {
  return `<Window x:Class="Demo.MainWindow" ${NAMESPACES} Width="200" Height="100" ${attributes}>\n${content}\n</Window>`;
}

export function application(code, content, attributes, options) {
  return parse(windowXaml(content, attributes), { code, ...options });
}
