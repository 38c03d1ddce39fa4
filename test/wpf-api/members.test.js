import { expect, test } from 'vitest';
import * as v from 'viewport3d';
import { parse } from 'viewport3d/node';
import { NAMESPACES } from '../support/workspace.js';

test("a property's identifier serves getValue, setValue, clearValue and beginAnimation", () => {
  const rotation = new v.AxisAngleRotation3D();
  const { angleProperty } = v.AxisAngleRotation3D;
  rotation.setValue(angleProperty, '30');
  expect([rotation.angle, rotation.hasAnimatedProperties]).toEqual([30, false]);
  rotation.beginAnimation(angleProperty, new v.DoubleAnimation(50, 1));
  v.clockOf(rotation).seek(0.5);
  expect([
    rotation.getValue(angleProperty),
    rotation.readLocalValue('angle'),
    rotation.hasAnimatedProperties,
  ]).toEqual([40, 30, true]);
  rotation.clearValue(angleProperty);
  expect(rotation.angle).toBe(25);
});

test("ContentProperty is an identifier too, and another class's property is refused", () => {
  const [visual, light] = [new v.ModelVisual3D(), new v.PointLight()];
  visual.setValue(v.ModelVisual3D.contentProperty, light);
  expect(visual.content).toBe(light);
  expect(() => light.setValue(v.PerspectiveCamera.fieldOfViewProperty, 3)).toThrow(
    'PointLight has no property fieldOfView',
  );
});

test('attached properties have get and set functions', () => {
  const [border, animation] = [new v.Border(), new v.DoubleAnimation()];
  v.Grid.setRow(border, 2);
  v.Canvas.setLeft(border, '1in');
  v.RenderOptions.setEdgeMode(border, 'Aliased');
  v.Storyboard.setTargetName(animation, 'spin');
  expect([
    border.getValue(v.Grid.rowProperty),
    v.Canvas.getLeft(border),
    v.DockPanel.getDock(border),
  ]).toEqual([2, 96, 'Left']);
  expect([v.RenderOptions.getEdgeMode(border), animation.targetName]).toEqual(['Aliased', 'spin']);
  expect(() => v.Grid.setRow(border, -1)).toThrow(v.InputError);
});

test('bindings are set, found and cleared', () => {
  const [source, move] = [new v.AxisAngleRotation3D({ angle: 5 }), new v.TranslateTransform3D()];
  const binding = new v.Binding({ source, path: 'Angle' });
  move.setBinding(v.TranslateTransform3D.offsetXProperty, binding);
  v.BindingOperations.setBinding(move, 'offsetY', binding);
  source.angle = 7;
  expect([move.offsetX, move.offsetY, move.canFreeze]).toEqual([7, 7, false]);
  expect(v.BindingOperations.getBinding(move, 'offsetX')).toBe(binding);
  v.BindingOperations.clearBinding(move, 'offsetX');
  expect([move.offsetX, v.BindingOperations.isDataBound(move, 'offsetX'), move.offsetY]).toEqual([
    0,
    false,
    7,
  ]);
  v.BindingOperations.clearAllBindings(move);
  expect([move.offsetY, move.canFreeze]).toEqual([0, true]);
});

test('a clone of the current value has what animations give, at any depth', () => {
  const move = new v.TranslateTransform3D(1, 0, 0);
  const model = new v.GeometryModel3D({ transform: new v.Transform3DGroup([move]) });
  move.beginAnimation('offsetX', new v.DoubleAnimation(9, 1));
  v.clockOf(model).seek(0.5);
  const copies = [
    model.clone(),
    model.cloneCurrentValue(),
    model.getAsFrozen(),
    model.getCurrentValueAsFrozen(),
  ];
  expect(copies.map(({ transform }) => transform.value.offsetX)).toEqual([1, 5, 1, 5]);
  expect(copies.map(({ isFrozen }) => isFrozen)).toEqual([false, false, true, true]);
  expect([model.canFreeze, model.isFrozen, copies[2].getAsFrozen() === copies[2]]).toEqual([
    false,
    false,
    true,
  ]);
});

test('collections of points find, remove and copy by value, and take a capacity', () => {
  const points = v.Point3DCollection.parse('0,0,0 1,2,3 4,5,6');
  expect([
    points.indexOf(new v.Point3D(1, 2, 3)),
    points.contains([9, 9, 9]),
    points.remove('0,0,0'),
  ]).toEqual([1, false, true]);
  const array = [new v.Point3D()];
  points.copyTo(array, 1);
  new v.TranslateTransform3D(1, 0, 0).transform(array);
  expect(array.join(' ')).toBe('1,0,0 2,2,3 5,5,6');
  expect([new v.Int32Collection(100).count, new v.Model3DCollection(100).count]).toEqual([0, 0]);
});

test("a UIElement3D of one's own makes its model when it is needed, and again after a change", () => {
  let made = 0;
  class Ball extends v.declareClass('Ball', v.UIElement3D, { radius: v.property(v.double, 1) }) {
    onUpdateModel() {
      made++;
      const mesh = new v.MeshGeometry3D({ positions: [0, 0, 0, this.radius, 0, 0, 0, 1, 0] });
      this.visual3DModel = new v.GeometryModel3D(mesh, new v.DiffuseMaterial('Red'));
    }
  }
  const ball = new Ball({ radius: 2 });
  const group = new v.ModelVisual3D({ children: [ball] });
  expect([group.descendantBounds.sizeX, made]).toEqual([2, 1]);
  ball.radius = 3;
  ball.radius = 4;
  ball.transform = new v.TranslateTransform3D(1, 0, 0);
  expect([group.descendantBounds.sizeX, made]).toEqual([4, 2]);
  ball.invalidateModel();
  expect([group.descendantBounds.sizeX, made]).toEqual([4, 3]);
});

test.each([
  `<Grid ${NAMESPACES} ActualWidth="5" />`,
  `<Grid ${NAMESPACES} ActualWidth="{Binding Width, Mode=OneWayToSource}" />`,
  `<Grid ${NAMESPACES} IsStylusOver="True" />`,
  `<ModelUIElement3D ${NAMESPACES} IsMouseOver="True" />`,
  `<Style ${NAMESPACES} TargetType="Grid"><Setter Property="IsMouseOver" Value="True" /></Style>`,
])('XAML cannot set a read-only property: %#', async (xaml) => {
  await expect(parse(xaml)).rejects.toThrow('is read-only');
});

test('a trigger may name a read-only property that only WPF has, and never fires', async () => {
  const { root } = await parse(`<Grid ${NAMESPACES}><Grid.Style><Style TargetType="Grid"><Style.Triggers>
    <Trigger Property="IsMouseCaptured" Value="True"><Setter Property="Opacity" Value="0" /></Trigger>
  </Style.Triggers></Style></Grid.Style></Grid>`);
  root.layOut([10, 10]);
  expect(root.opacity).toBe(1);
});

test('a storyboard reads as it does in C#', () => {
  const turn = new v.RotateTransform3D(new v.AxisAngleRotation3D());
  const border = new v.Border();
  const canvas = new v.Canvas({ children: [border] });
  const paths = [
    [
      turn,
      new v.PropertyPath(
        '(0).(1)',
        v.RotateTransform3D.rotationProperty,
        v.AxisAngleRotation3D.angleProperty,
      ),
    ],
    [turn, new v.PropertyPath(v.RotateTransform3D.centerXProperty)],
    [border, new v.PropertyPath(v.Canvas.topProperty)],
    [border, new v.PropertyPath('(Canvas.Left)')],
  ];
  const storyboard = new v.Storyboard();
  for (const [target, path] of paths) {
    const animation = new v.DoubleAnimation(0, 120, new v.Duration(new v.TimeSpan(0, 1, 0)));
    v.Storyboard.setTarget(animation, target);
    v.Storyboard.setTargetProperty(animation, path);
    storyboard.children.add(animation);
  }
  storyboard.begin();
  v.clockOf(canvas).seek(15);
  expect([turn.rotation.angle, turn.centerX, v.Canvas.getTop(border), v.Canvas.getLeft(border)]).toEqual([
    30, 30, 30, 30,
  ]);
  expect(String(v.KeyTime.fromTimeSpan(new v.TimeSpan(1, 2, 3, 4, 500)))).toBe('1.2:3:4.5');
});

test('a mistyped attached property is met with the right name', async () => {
  await expect(
    parse(`<Border ${NAMESPACES} Viewport2DVisual3D.IsVisualHostMateral="True" />`),
  ).rejects.toThrow('IsVisualHostMaterial');
});
