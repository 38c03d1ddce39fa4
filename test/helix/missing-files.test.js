import { load, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { NAMESPACES, workspace } from '../support/workspace.js';

// Applications name these files from their output folder, so they are often not beside the XAML.
test.each([
  ['<h:TerrainVisual3D Source="hill.bt" />', 'hill.bt'],
  ['<h:PanoramaCube3D Source="sky" />', 'sky_f.jpg'],
])('%s is left out with a warning when its file is missing', async (visual, file) => {
  const xaml = `<h:HelixViewport3D ${NAMESPACES} xmlns:h="http://helix-toolkit.org/wpf">${visual}</h:HelixViewport3D>`;
  const scene = await load(workspace({ 'a.xaml': xaml }).path('a.xaml'));
  await render(scene, { size: '20x20' });
  expect(scene.warnings.map(({ reason }) => reason)).toContainEqual(expect.stringContaining(file));
});
