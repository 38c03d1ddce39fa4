// Whatever is done to a good input, the project's own parsers give a result or an InputError.
import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from 'viewport3d';
import { load, parse, render } from 'viewport3d/node';
import { binaryStl, obj, ply, squareGlb, textStl, threeDs } from './formats/support.js';
import { NAMESPACES, squareScene, workspace } from './support/workspace.js';

const RUNS = { seed: 1, numRuns: 100 };
const PIECES = [
  ...`{}()[],.:;=/\\'#%*+- \n09eE`,
  '',
  '-1',
  '1e308',
  '1e-320',
  'NaN',
  'Infinity',
  '4294967296',
  '\xff\xff\xff\x7f',
  '__proto__',
];

/** `text` with a few stretches replaced. */
function mangled(text) {
  const edit = fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(4), fc.constantFrom(...PIECES));
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce((so, [at, cut, piece]) => so.slice(0, at) + piece + so.slice(at + cut), text),
    );
}

/** `read` must take `good` itself, and refuse some of what is made of it. */
async function expectNoCrash(good, read) {
  const draw = async (text) => render(await read(text), { size: '8x8', time: 0.5, threads: 1 });
  await draw(good);
  let refusals = 0;
  const countRefusal = (error) => {
    if (!(error instanceof InputError)) throw error;
    refusals++;
  };
  await fc.assert(
    fc.asyncProperty(mangled(good), (text) => draw(text).then(() => true, countRefusal)),
    RUNS,
  );
  expect(refusals).toBeGreaterThan(0);
}

const inGrid = (content) => `<Grid ${NAMESPACES} x:Name="grid">${content}</Grid>`;
const inSquare = (original) => (text) => squareScene().replace(original, () => text);
const animated = (animation) =>
  squareScene({
    extra: `<Viewport3D.Triggers><EventTrigger RoutedEvent="Loaded"><BeginStoryboard><Storyboard TargetName="square" TargetProperty="Transform.OffsetX">
      ${animation}
    </Storyboard></BeginStoryboard></EventTrigger></Viewport3D.Triggers>`,
  });

// prettier-ignore
test.each([
  ['positions', '-1,-1,0 1,-1,0 1,1,0 -1,1,0', inSquare('-1,-1,0 1,-1,0 1,1,0 -1,1,0')],
  ['indices', '0 1 2 0 2 3', inSquare('0 1 2 0 2 3')],
  ['a point', '0,0,5', inSquare('0,0,5')],
  ['a colour', 'sc#1,0.5,0.2,0', inSquare('Blue')],
  ['a length', '2.5in', (text) => inGrid(`<Border Background="Red" Width="${text}" />`)],
  ['a thickness', '1,2,1,2', (text) => inGrid(`<Border BorderBrush="Red" CornerRadius="2" BorderThickness="${text}" />`)],
  ['a matrix', '1,0.2,0,1,2,2', (text) => inGrid(`<Ellipse Fill="Red" RenderTransform="${text}" />`)],
  ['a path', 'F1 M1,1 l3,0 C4,2 5,3 6,6 s1,1 2,0 Q1,2 3,4 A2,3 10 1 0 1,5 h2 Z', (text) => inGrid(`<Path Stroke="Red" Fill="Blue" Data="${text}" />`)],
  ['a binding', "{Binding Children[0].(Grid.Row), RelativeSource={RelativeSource AncestorType={x:Type Grid}}, StringFormat='{}{0,4:N2} km'}", (text) => inGrid(`<TextBlock Text="${text}" />`)],
  ['a static member', '{DynamicResource {x:Static SystemColors.ControlBrushKey}}', (text) => inGrid(`<Border Background="${text}" />`)],
  ['a target path', '(GeometryModel3D.Material).(DiffuseMaterial.Brush).Opacity', (text) => animated(`<DoubleAnimation To="0" Storyboard.TargetProperty="${text}" />`)],
  ['a duration', '0.0:0:1.5', (text) => animated(`<DoubleAnimation To="1" RepeatBehavior="2x" Duration="${text}" />`)],
  ['a key spline', '0.2,0 0.5,1', (text) => animated(`<DoubleAnimationUsingKeyFrames><SplineDoubleKeyFrame Value="1" KeySpline="${text}" /></DoubleAnimationUsingKeyFrames>`)],
  ['a whole file', squareScene(), (text) => text],
])('XAML with %s mangled is drawn or refused', (_, good, sceneWith) =>
  expectNoCrash(good, (text) => parse(sceneWith(text))),
);

test.each([
  ['text.stl', textStl()],
  ['binary.stl', binaryStl()],
  ['text.ply', ply('ascii')],
  ['binary.ply', ply('binary_little_endian')],
  ['a.obj', obj()],
  ['a.3ds', threeDs()],
  ['a.glb', await squareGlb()],
])('a mangled %s is drawn or refused', (name, content) => {
  const file = workspace().path(name);
  return expectNoCrash(Buffer.from(content).toString('latin1'), (text) => {
    writeFileSync(file, text, 'latin1');
    return load(file);
  });
});
