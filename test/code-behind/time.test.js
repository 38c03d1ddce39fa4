import { expect, test } from 'vitest';
import * as v from 'viewport3d';
import { render, renderFrames } from 'viewport3d/node';
import { application } from './support.js';

class MainWindow extends v.Window {
  log = [];
  constructor() {
    super();
    const stopwatch = v.Stopwatch.startNew();
    this.timer = new v.DispatcherTimer({ interval: 0.025 });
    this.timer.tick.add(() => this.log.push(`tick ${stopwatch.elapsedMilliseconds}`));
    this.timer.start();
    v.CompositionTarget.rendering.add(this.onRendering, this);
    this.initializeComponent();
  }
  onRendering(sender, { renderingTime }) {
    this.log.push(`frame ${Math.round(60 * renderingTime)}`);
  }
}
const simulation = () => application({ MainWindow });
const SMALL = { size: '2x2' };

test('frames and ticks come in order of scene time', async () => {
  const scene = await simulation();
  await render(scene, { ...SMALL, time: 0.05 });
  expect(scene.root.log).toEqual(['frame 0', 'frame 1', 'tick 25', 'frame 2', 'tick 50', 'frame 3']);
});

test('a picture, uneven seeks and films at any rate run the same events', async () => {
  const [picture, stepped, slow, fast] = await Promise.all([1, 2, 3, 4].map(simulation));
  await render(picture, { ...SMALL, time: 1 });
  for (const time of [0.013, 0.4, 0.4, 0.77, 1]) stepped.seek(time);
  for (const [scene, fps] of [
    [slow, 2],
    [fast, 7],
  ])
    for await (const frame of renderFrames(scene, { ...SMALL, fps, duration: 1 + 1 / fps }))
      expect(frame.width).toBe(2);
  expect(picture.root.log).toHaveLength(61 + 40);
  for (const scene of [stepped, slow, fast]) expect(scene.root.log).toEqual(picture.root.log);
});

test('once the timer stops and the handler is removed, the scene is at rest', async () => {
  const { root, clock } = await simulation();
  expect(clock.isRunning).toBe(true);
  clock.seek(0.01);
  root.timer.stop();
  v.CompositionTarget.rendering.remove(root.onRendering, root);
  clock.seek(1e9);
  expect([root.log, clock.isRunning]).toEqual([['frame 0'], false]);
});

test('going back, or very far ahead, is refused', async () => {
  const scene = await simulation();
  await render(scene, { ...SMALL, time: 1 });
  await render(scene, SMALL);
  await expect(render(scene, { ...SMALL, time: 0.5 })).rejects.toThrow(
    /run to 1 s, and cannot go back to 0.5 s/,
  );
  expect(() => scene.seek(1e9)).toThrow(/at most/);
});

test("a timer that a click starts belongs to that click's scene, and sees the animations of its moment", async () => {
  class MainWindow extends v.Window {
    start() {
      this.beginAnimation('opacity', new v.DoubleAnimation({ from: 0, to: 1, duration: 4 }));
      const timer = new v.DispatcherTimer({ interval: 1, isEnabled: true });
      timer.tick.add(() => (this.title = `${this.title ?? ''} ${this.opacity}`));
      this.dispatcher.beginInvoke(() => (this.tag = 'later'));
    }
  }
  const open = () => application({ MainWindow }, '<Button x:Name="go" Click="start" />');
  const [first, second] = [await open(), await open()];
  first.seek(10);
  second.seek(1);
  first.root.go.click();
  second.seek(20);
  expect(first.root.tag).toBe(null);
  first.seek(12.5);
  expect([first.root.title, first.root.tag, second.root.title]).toEqual([' 0.25 0.5', 'later', null]);
});

test('a Completed handler runs at the frame in which its storyboard ends, in a single picture too', async () => {
  class MainWindow extends v.Window {
    done() {
      this.tag = this.dispatcher.time;
    }
  }
  const scene = await application(
    { MainWindow },
    `<Window.Triggers><EventTrigger RoutedEvent="Loaded"><BeginStoryboard><Storyboard Completed="done">
       <DoubleAnimation Storyboard.TargetProperty="Opacity" To="0" Duration="0:0:1" />
     </Storyboard></BeginStoryboard></EventTrigger></Window.Triggers>`,
  );
  await render(scene, { ...SMALL, time: 3 });
  expect(scene.root.tag).toBe(1);
});

test("Random gives .NET's numbers", () => {
  const [zero, other] = [new v.Random(0), new v.Random(42)];
  expect([zero.next(), zero.next(), zero.next()]).toEqual([1559595546, 1755192844, 1649316166]);
  expect([other.nextDouble(), other.next(100), other.next(1, 101)]).toEqual([
    expect.closeTo(0.668106465911542, 14),
    14,
    13,
  ]);
});
