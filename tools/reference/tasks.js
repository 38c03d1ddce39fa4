// The pages of the API reference. An export goes on the page that lists the longest prefix of its source file.

export const TASKS = [
  {
    file: 'rendering.md',
    title: 'Load a scene, and render pictures and films',
    guide: '[The library](../reference/library.md)',
    sources: ['node/', 'pipeline/', 'xaml/', 'studio/', 'diagnostics/', 'render/'],
  },
  {
    file: 'pages.md',
    title: 'Show a scene in a page',
    guide: '[The element](../web.md)',
    sources: ['web/'],
  },
  {
    file: 'scenes.md',
    title: 'Build a 3D scene',
    guide: '[Scenes](../reference/scenes.md)',
    sources: ['scene/', 'mesh/mesh-geometry', 'ui/core/viewport-3d', 'ui/items-visual'],
  },
  {
    file: 'shapes.md',
    title: "Make meshes, and use Helix's shapes",
    guide: '[Shapes](../reference/shapes.md)',
    sources: ['mesh/', 'helix/'],
  },
  {
    file: 'brushes.md',
    title: 'Paint with brushes, images and drawings',
    guide: '[Brushes](../reference/brushes.md)',
    sources: ['paint/'],
  },
  {
    file: 'animation.md',
    title: 'Animate',
    guide: '[Animation](../reference/animation.md)',
    sources: ['animation/'],
  },
  {
    file: 'picking.md',
    title: 'Pick objects and handle input',
    guide: '[Input](../reference/input.md)',
    sources: [
      'scene/hit-testing/',
      'ui/input/',
      'ui/visual-tree/',
      'pipeline/picking',
      'pipeline/scene-input',
    ],
  },
  {
    file: 'controls.md',
    title: 'Lay out 2D elements and controls',
    guide: '[2D](../reference/2d.md)',
    sources: ['ui/'],
  },
  {
    file: 'properties.md',
    title: 'Bind data, and declare your own classes',
    guide: '[Bindings](../reference/bindings.md)',
    sources: ['properties/'],
  },
  {
    file: 'model-files.md',
    title: 'Read and write model files',
    guide: '[Model files](../reference/model-files.md)',
    sources: ['formats/', 'node/save-model'],
  },
  {
    file: 'explaining.md',
    title: 'Explain a picture',
    guide: '[Explaining](../reference/explaining.md)',
    sources: ['inspect/', 'node/inspect'],
  },
  {
    file: 'effects.md',
    title: 'Add effects',
    guide: '[Effects](../effects.md)',
    sources: ['effects/', 'web/effects/'],
  },
  { file: 'figures.md', title: 'Plot data', guide: '[Figures](../figures.md)', sources: ['figures/'] },
  { file: 'maps.md', title: 'Make maps', guide: '[Maps](../maps.md)', sources: ['geo/', 'node/geo/'] },
  {
    file: 'math.md',
    title: 'Compute with points, matrices and colours',
    guide: '[Scenes](../reference/scenes.md)',
    sources: ['math/'],
  },
];

/** The page for a declaration in this source file. */
export function taskOf(fileName) {
  const path = fileName.slice(fileName.lastIndexOf('src/') + 'src/'.length);
  const matches = TASKS.flatMap((task) =>
    task.sources.filter((prefix) => path.startsWith(prefix)).map(({ length }) => ({ task, length })),
  );
  const task = matches.sort((a, b) => b.length - a.length)[0]?.task;
  if (!task)
    throw new Error(`No page of the API reference takes ${fileName}. Add it to tools/reference/tasks.js.`);
  return task;
}
