// Small scenes, folders to keep them in, and the built command to run there.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export const NAMESPACES =
  'xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"';

/** A square named `square` that fills the middle half of a square picture with exactly its brush's colours. */
export function squareScene({
  brush = '<SolidColorBrush x:Name="paint" Color="Blue" />',
  material = 'DiffuseMaterial',
  extra = '',
} = {}) {
  return `<Viewport3D ${NAMESPACES}>
  <Viewport3D.Camera><OrthographicCamera x:Name="camera" Position="0,0,5" Width="4" /></Viewport3D.Camera>
  <ModelVisual3D><ModelVisual3D.Content><Model3DGroup>
    <AmbientLight Color="White" />
    <GeometryModel3D x:Name="square">
      <GeometryModel3D.Geometry>
        <MeshGeometry3D Positions="-1,-1,0 1,-1,0 1,1,0 -1,1,0" TextureCoordinates="0,1 1,1 1,0 0,0" TriangleIndices="0 1 2 0 2 3" />
      </GeometryModel3D.Geometry>
      <GeometryModel3D.Material><${material}><${material}.Brush>
        ${brush}
      </${material}.Brush></${material}></GeometryModel3D.Material>
      <GeometryModel3D.Transform><TranslateTransform3D x:Name="shift" /></GeometryModel3D.Transform>
    </GeometryModel3D>
  </Model3DGroup></ModelVisual3D.Content></ModelVisual3D>
  ${extra}
</Viewport3D>`;
}

export const WPF_PROJECT = '<Project><PropertyGroup><UseWPF>true</UseWPF></PropertyGroup></Project>';

export const coloredScene = (color) => squareScene({ brush: `<SolidColorBrush Color="${color}" />` });
export const texturedScene = (uri) =>
  squareScene({ brush: `<ImageBrush x:Name="paint" ImageSource="${uri}" />` });

/** The square moves one unit, a quarter of the picture, to the right in one second. */
export const slidingScene = squareScene({
  extra: `<Viewport3D.Triggers><EventTrigger RoutedEvent="Viewport3D.Loaded"><BeginStoryboard><Storyboard>
    <DoubleAnimation Storyboard.TargetName="shift" Storyboard.TargetProperty="OffsetX" To="1" Duration="0:0:1" />
  </Storyboard></BeginStoryboard></EventTrigger></Viewport3D.Triggers>`,
});

/** A sharp image of one colour. */
export const flatImage = (background, width = 4, height = 4) =>
  sharp({ create: { width, height, channels: 3, background } });

/** A folder with these files, removed when the test ends. */
export function workspace(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'viewport3d-')));
  onTestFinished(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  const path = (...parts) => join(folder, ...parts);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  const start = (args, options) => spawn(process.execPath, [COMMAND, ...args], { cwd: folder, ...options });
  return {
    path,
    list: (inner = '.') => readdirSync(path(inner)).sort(),
    start: (line, options) => start(line.split(' '), options),
    /** Runs the command with the arguments in `line`, an array or text to be split at spaces. */
    async run(line, { input, ...options } = {}) {
      const child = start(Array.isArray(line) ? line : line.split(' ').filter(Boolean), options);
      child.stdin.end(input);
      const [stdout, stderr, [status]] = await Promise.all([
        buffer(child.stdout),
        text(child.stderr),
        once(child, 'close'),
      ]);
      return { status, stdout, stderr };
    },
  };
}
