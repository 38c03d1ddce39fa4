import { VisualBrush } from '../../paint/brushes/index.js';
import { Vector3D } from '../../math/index.js';
import { anything, boolean, declareClass, nullable, property, string } from '../../properties/index.js';
import { nearestHit, type Ray3D } from '../../scene/hit-testing/index.js';
import { DiffuseMaterial, GeometryModel3D, Model3DGroup } from '../../scene/index.js';
import { Border } from '../../ui/core/border.js';
import type { View } from '../../ui/input/camera/controller.js';
import { TextBlock } from '../../ui/text/text-block.js';
import { Axes } from '../../mesh/axes.js';
import { MeshBuilder } from '../builder/mesh-builder.js';
import { fillMaterial } from '../materials/material-helper.js';
import { ProceduralVisual3D } from '../visuals/procedural-visual.js';
import { PieSliceVisual3D } from '../visuals/flat-shapes.js';
import { point, REBUILDS, size, vector } from '../visuals/value-types.js';

const AXIS_COLORS = ['Red', 'Green', 'Blue'];

/** The width of the blocks on the edges and corners, and how far they stand out, as shares of the cube's side. */
const [BLOCK_WIDTH, BLOCK_OVERHANG] = [0.2, 0.001];
const STEPS = [-1, 0, 1];
/** The directions of a cube's 12 edges and 8 corners from its centre. */
const EDGES_AND_CORNERS = STEPS.flatMap((a) => STEPS.flatMap((b) => STEPS.map((c) => [a, b, c]))).filter(
  (steps) => steps.filter(Boolean).length > 1,
);

function faceMaterial(normal: Vector3D, text: string | null): DiffuseMaterial {
  const parts = normal.toArray().map(Math.abs);
  const child = new TextBlock({
    text,
    fontSize: 18,
    fontWeight: 'Bold',
    foreground: 'White',
    horizontalAlignment: 'Center',
  });
  const background = AXIS_COLORS[parts.indexOf(Math.max(...parts))];
  return new DiffuseMaterial(
    new VisualBrush(new Border({ width: 25, height: 25, clipToBounds: true, background, child })),
  );
}

/** A cube with a letter on each face, which stands in a ring. A face has the colour of its axis. */
export class ViewCubeVisual3D extends declareClass(
  'ViewCubeVisual3D',
  ProceduralVisual3D,
  {
    center: property(point, [0, 0, 0]),
    size: property(size, 5),
    modelUpDirection: property(vector, [0, 0, 1]),
    frontText: property(nullable(string), 'F'),
    backText: property(nullable(string), 'B'),
    leftText: property(nullable(string), 'L'),
    rightText: property(nullable(string), 'R'),
    topText: property(nullable(string), 'U'),
    bottomText: property(nullable(string), 'D'),
    isTopBottomViewOrientedToFrontBack: property(boolean, false),
    isTopBottomViewReverseOriented: property(boolean, false),
    isEnabled: property(boolean, true, { affects: 'nothing' }),
    /** Adds blocks on the edges and corners, which can be clicked too. */
    enableEdgeClicks: property(boolean, false),
    viewport: property(anything, null, { affects: 'nothing', link: 'none' }),
  },
  REBUILDS,
) {
  private readonly views = new WeakMap<GeometryModel3D, View>();

  /** @internal The view from the face, edge or corner that a ray meets first. */
  viewAlong(ray: Ray3D): View | undefined {
    const model = nearestHit(this, ray)?.modelHit;
    return model && this.views.get(model);
  }

  protected build(): Model3DGroup {
    const { size: side, modelUpDirection: axis } = this;
    const {
      x: front,
      y: left,
      z: up,
    } = new Axes({ axis, xAxis: Vector3D.crossProduct([axis.y, axis.z, axis.x], axis) });
    const topUp = (this.isTopBottomViewOrientedToFrontBack ? front : left).multiply(
      this.isTopBottomViewReverseOriented ? -1 : 1,
    );
    const middleOf = (normal: Vector3D) => this.center.add(normal.multiply(side / 2));
    const face = (normal: Vector3D, textUp: Vector3D, text: string | null): GeometryModel3D => {
      const xAxis = Vector3D.crossProduct(textUp, normal);
      const mesh = new MeshBuilder().addGrid({
        center: middleOf(normal),
        axis: normal,
        xAxis,
        size: [side, side],
      });
      const model = new GeometryModel3D(mesh.toMesh(), faceMaterial(normal, text));
      this.views.set(model, { look: normal.negate(), up: textUp });
      return model;
    };
    const block = (steps: number[]): GeometryModel3D => {
      const outward = front.multiply(steps[0]).add(left.multiply(steps[1])).add(up.multiply(steps[2]));
      const center = this.center.add(outward.multiply(side * ((1 - BLOCK_WIDTH) / 2 + BLOCK_OVERHANG)));
      const [a, b, c] = steps.map(
        (step) => side * (step ? BLOCK_WIDTH : 1 - 2 * (BLOCK_WIDTH - BLOCK_OVERHANG)),
      );
      const model = new GeometryModel3D(
        new MeshBuilder().addBox(center, front, left, a, b, c).toMesh(),
        fillMaterial('Silver'),
      );
      this.views.set(model, { look: outward.negate(), up });
      return model;
    };
    const ring = new PieSliceVisual3D({
      center: middleOf(up.negate()),
      normal: up,
      upVector: left,
      innerRadius: side,
      outerRadius: 1.3 * side,
      endAngle: 360,
      fill: 'Gray',
    });
    return new Model3DGroup([
      face(front, up, this.frontText),
      face(front.negate(), up, this.backText),
      face(left, up, this.leftText),
      face(left.negate(), up, this.rightText),
      face(up, topUp, this.topText),
      face(up.negate(), topUp.negate(), this.bottomText),
      ...(this.enableEdgeClicks ? EDGES_AND_CORNERS.map(block) : []),
      ...[ring.visual3DModel ?? []].flat(),
    ]);
  }
}
