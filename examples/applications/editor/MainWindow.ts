import {
  Binding,
  type Button,
  CombinedManipulator,
  type ContainerUIElement3D,
  GeometryModel3D,
  type Material,
  Materials,
  MeshBuilder,
  ModelUIElement3D,
  type ModelVisual3D,
  type MouseButtonEventArgs,
  Point3D,
  TranslateTransform3D,
  Window,
} from 'viewport3d';
import type { PositionLabel } from './PositionLabel.js';

export { PositionLabel } from './PositionLabel.js';

export class MainWindow extends Window {
  declare shapes: ContainerUIElement3D;
  declare handles: ModelVisual3D;
  declare deleteButton: Button;
  declare positionLabel: PositionLabel;

  private selected: ModelUIElement3D | null = null;
  private shapesAdded = 0;

  constructor() {
    super();
    this.initializeComponent();
  }

  Window_Loaded(): void {
    this.AddBall_Click();
    this.AddBox_Click();
  }

  AddBox_Click(): void {
    this.addShape(new MeshBuilder().addBox(new Point3D(0, 0, 0), 1, 1, 1), Materials.orange);
  }

  AddBall_Click(): void {
    this.addShape(new MeshBuilder().addSphere(new Point3D(0, 0, 0), 0.6), Materials.violet);
  }

  Delete_Click(): void {
    if (this.selected) this.shapes.children.remove(this.selected);
    this.select(null);
  }

  Shapes_MouseLeftButtonDown(sender: ContainerUIElement3D, e: MouseButtonEventArgs): void {
    if (e.source instanceof ModelUIElement3D) this.select(e.source);
    e.handled = true;
  }

  /** New shapes fill a grid of three by three places. */
  private addShape(builder: MeshBuilder, material: Material): void {
    const place = this.shapesAdded++;
    const shape = new ModelUIElement3D(new GeometryModel3D(builder.toMesh(), material));
    shape.transform = new TranslateTransform3D(
      3 * (place % 3) - 3,
      3 * (Math.floor(place / 3 + 1) % 3) - 3,
      0.6,
    );
    this.shapes.children.add(shape);
    this.select(shape);
  }

  private select(shape: ModelUIElement3D | null): void {
    this.selected = shape;
    this.deleteButton.isEnabled = shape !== null;
    this.positionLabel.setBinding('placement', new Binding({ source: shape, path: 'Transform' }));
    this.handles.children.clear();
    if (!shape) return;
    const manipulator = new CombinedManipulator();
    manipulator.bind(shape);
    this.handles.children.add(manipulator);
  }
}
