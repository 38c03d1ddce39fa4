import { Matrix3D, Point3D, Vector3D } from '../../../math/index.js';
import { frameBounds, prepareMesh } from '../../../render/frame/frame-mesh.js';
import * as layout from '../../../render/frame/layout.js';
import { viewNormal } from '../../../render/frame/normal-matrix.js';
import { recordAt } from '../../../render/frame/passes.js';
import {
  AmbientLight,
  type DirectionalLight,
  type Light,
  MeshGeometry3D,
  PointLightBase,
  SpotLight,
} from '../../../scene/index.js';
import { CameraLight } from '../../../scene/lights.js';
import { formatNumber, formatVector, nameOf } from '../../format.js';
import { isTextured, needsLight } from '../../shading.js';
import type { Side, ViewportSnapshot } from '../../snapshot.js';
import { type Attributes, edit, formatAttributes, rewriteMesh, setAll } from '../edits.js';
import { type LightReach, shines } from '../light-reach.js';
import { normalStatsOf } from '../normal-stats.js';
import { type Explanation, firstInSource, type Violation } from '../violation.js';
import type { Visibility } from '../visibility.js';

/**
 * The direction of a new light in view space: from over the viewer's left shoulder. If that would miss a flat side
 * seen at a slant, the light faces the side squarely.
 */
function keyDirection({ frame }: ViewportSnapshot, { geometry, matrix, isBack }: Side): Vector3D {
  // A MatrixCamera may look along +Z.
  const usual = new Vector3D(0.3, -0.5, frame && frame.projection[10] > 0 ? 1 : -1);
  const facing = geometry instanceof MeshGeometry3D ? normalStatsOf(geometry).facing : new Vector3D();
  const inward = viewNormal(matrix, isBack ? facing : facing.negate());
  return facing.length > 0.5 && Vector3D.dotProduct(usual, inward) < 0.3 ? inward : usual;
}

function addKeyLight(snapshot: ViewportSnapshot, side: Side): Omit<Explanation, 'cause'> {
  const { viewport, camera } = snapshot;
  const inView = keyDirection(snapshot, side);
  const direction = camera?.getViewMatrix()?.inverse?.transform(inView) ?? inView;
  const light = `<DirectionalLight Direction="${formatVector(direction.toArray(), 2)}" />`;
  const markup = `<ModelVisual3D><ModelVisual3D.Content>${light}</ModelVisual3D.Content></ModelVisual3D>`;
  return {
    fix: `Add ${light} to a Model3DGroup, or as the Content of a ModelVisual3D.`,
    edits: [edit(viewport, { action: 'append', markup })],
  };
}

/** Why WPF leaves a light out, and the attributes that would correct it. */
function explainDropped(light: Light): [string, Attributes] {
  if (!(light instanceof PointLightBase)) return ['has no direction', { Direction: '0,0,-1' }];
  if (!(light.range > 0)) return [`has a Range of ${formatNumber(light.range)}`, { Range: 'Infinity' }];
  const attenuations = [light.constantAttenuation, light.linearAttenuation, light.quadraticAttenuation];
  if (attenuations.every((each) => each >= 0 && each < Infinity) && attenuations.some(Boolean))
    return ['is under a transform that flattens it, or has no finite Position', {}];
  return [
    `has attenuations of ${attenuations.join(', ')}, and none may be negative, nor all 0`,
    { ConstantAttenuation: '1', LinearAttenuation: '0', QuadraticAttenuation: '0' },
  ];
}

function explainLost(
  snapshot: ViewportSnapshot,
  { light, record, blockedBy }: LightReach,
  largest: Side,
): [string, Attributes] {
  const { tree } = snapshot;
  const { node } = tree.lights.findLast((use) => use.light === light) ?? tree.lights[0];
  const fromView = tree.matrixOf(node).inverse ?? Matrix3D.identity;
  const way = (vector: Vector3D): string => formatVector(fromView.transform(vector).normalize().toArray(), 3);
  if (!(light instanceof PointLightBase)) {
    const direction = formatVector((light as DirectionalLight).direction.toArray());
    return [
      `travels along ${direction}, and so falls only on faces that the camera does not see`,
      { Direction: way(keyDirection(snapshot, largest)) },
    ];
  }
  const box = Matrix3D.from(largest.matrix).transformBounds(frameBounds(largest.geometry));
  const position = new Point3D(...recordAt(record.subarray(layout.LIGHT_POSITION), 3, 0));
  const distanceFrom = (from: Point3D): number =>
    Math.max(...box.corners.map((corner) => fromView.transform(corner.subtract(from)).length));
  const distance = distanceFrom(position);
  switch (blockedBy) {
    case 'cone': {
      const towards = box.center.subtract(position);
      return Vector3D.angleBetween(fromView.transform(towards), (light as SpotLight).direction) < 2
        ? ['has a cone so narrow that no vertex in view is inside it', { OuterConeAngle: '180' }]
        : ['points away from every vertex in view', { Direction: way(towards) }];
    }
    case 'range':
      return [
        `has a Range of ${formatNumber(light.range)}, and no vertex in view is that near`,
        { Range: formatNumber(1.2 * distance, 2, 0) },
      ];
    case 'attenuation':
      return [
        'is attenuated to nothing before it reaches what is in view',
        {
          ConstantAttenuation: '1',
          LinearAttenuation: '0',
          QuadraticAttenuation: formatNumber(1 / distance ** 2, 2, 0),
        },
      ];
    default:
      return [
        'is inside or behind every face in view',
        {
          Position: formatVector(fromView.transform(new Point3D()).toArray(), 3),
          ...(light instanceof SpotLight && { Direction: way(box.center.toVector3D()) }),
          ...(light.range < Infinity && { Range: formatNumber(1.2 * distanceFrom(new Point3D()), 2, 0) }),
        },
      ];
  }
}

function explainLight(light: Light, [cause, attributes]: [string, Attributes]): Explanation {
  const fix = formatAttributes(attributes)
    ? `Set ${formatAttributes(attributes)}.`
    : 'Look for a scale of 0 in the transforms of the light and of its parents.';
  return {
    cause: `this ${light.typeName} lights nothing: it ${cause}`,
    fix,
    edits: setAll(light, attributes),
  };
}

function explainBetween(
  light: Light,
  { side, parts, finer }: NonNullable<LightReach['between']>,
): Explanation {
  const { positions, normals, textureCoordinates, indices } = finer;
  const origin = prepareMesh(side.geometry).origin?.toArray() ?? [0, 0, 0];
  const written = (numbers: Float32Array) => Array.from(numbers, (value) => Number(value.toPrecision(7)));
  return {
    cause: `${nameOf(light)} falls between the vertices of this mesh, and light is worked out only at vertices`,
    ...rewriteMesh(
      side.geometry,
      `Draw with --shading pixel (the option shading: 'pixel'), which lights each pixel. For WPF itself, cut each side of each triangle into ${parts}, so that the light has vertices to fall on`,
      {
        Positions: written(positions).map((part, at) => part + origin[at % 3]),
        Normals: normals,
        ...(textureCoordinates.length > 0 && { TextureCoordinates: written(textureCoordinates) }),
        TriangleIndices: indices,
      },
    ),
  };
}

function ambientOnly(
  snapshot: ViewportSnapshot,
  ambients: readonly Light[],
  lit: readonly Side[],
): Violation {
  const hasForm = ({ geometry }: Side): boolean =>
    geometry instanceof MeshGeometry3D && normalStatsOf(geometry).facing.length < 0.95;
  return {
    rule: 'ambient-only',
    instance: lit[0].instance,
    at: firstInSource(ambients[0], snapshot.viewport),
    severity: lit.some(hasForm) ? 'warning' : 'note',
    explain() {
      const { fix, edits = [] } = addKeyLight(snapshot, lit[0]);
      const glaring = ambients.filter(({ color: { r, g, b } }) => Math.min(r, g, b) > 160);
      return {
        cause: 'the only light is ambient, which is the same on every face, so shapes look flat',
        fix: glaring.length
          ? `${fix} Dim this light to Color="#404040", or the new light will not show.`
          : fix,
        edits: [...edits, ...glaring.flatMap((light) => setAll(light, { Color: '#404040' }))],
      };
    },
  };
}

/** For a side that the light leaves black, where no rule of `checkLights` says why. */
export function darkLight(snapshot: ViewportSnapshot, { lights }: Visibility, side: Side): Violation {
  const reaching = [
    ...lights.filter(({ blockedBy }) => !blockedBy).map(({ light }) => light),
    ...snapshot.tree.lights.map(({ light }) => light).filter((light) => light instanceof AmbientLight),
  ];
  const dim = reaching.find(
    (light) => light.location && Math.min(light.color.r, light.color.g, light.color.b) < 64,
  );
  const explain = (): Explanation =>
    dim
      ? {
          cause: `this light's Color, ${dim.color.toString()}, is too dark, or lacks the colours that the model reflects, so the model is black`,
          fix: 'Set Color="White".',
          edits: setAll(dim, { Color: 'White' }),
        }
      : {
          cause: 'too little light falls on the faces in view, so they are black',
          ...addKeyLight(snapshot, side),
        };
  return {
    rule: 'dark-light',
    at: dim ?? snapshot.viewport,
    severity: 'warning',
    explains: 'light',
    explain,
  };
}

/** Lights that are missing, or that fall on nothing in view. */
export function* checkLights(snapshot: ViewportSnapshot, visibility: Visibility): Generator<Violation> {
  const { tree, viewport } = snapshot;
  const lit = snapshot.painted.filter((side) => visibility.seen[side.index] > 0 && needsLight(side));
  if (lit.length === 0) return;
  const largest = lit.reduce((best, side) =>
    visibility.seen[side.index] > visibility.seen[best.index] ? side : best,
  );
  const lights = [
    ...new Set(
      tree.lights
        .filter(({ light, hidden }) => !hidden || light instanceof AmbientLight)
        .map(({ light }) => light),
    ),
  ].filter(shines);
  if (lights.length === 0) {
    const cause = `the viewport has no light${tree.lights.length ? ' that is not black or hidden' : ''}, so every DiffuseMaterial is black`;
    yield {
      rule: 'no-light',
      at: viewport,
      severity: 'warning',
      explains: 'light',
      explain: () => ({ cause, ...addKeyLight(snapshot, largest) }),
    };
    return;
  }
  const aimed = lights.filter((light) => !(light instanceof AmbientLight));
  if (aimed.length === 0) {
    // A picture on a surface is often lit evenly on purpose.
    const plain = lit.filter(({ passes }) => !passes.some(isTextured));
    if (plain.length > 0) yield ambientOnly(snapshot, lights, plain);
    return;
  }

  const reaches = new Map(visibility.lights.map((reach) => [reach.light, reach]));
  const works = (reach: LightReach | undefined): boolean => !!reach && !reach.blockedBy && !reach.between;
  // While another light works, a light behind the model may be there for when the model turns.
  const severity = aimed.some((light) => works(reaches.get(light))) ? 'note' : 'warning';

  for (const light of aimed) {
    const reach = reaches.get(light);
    const shared = {
      rule: 'light-reaches-nothing',
      at: light,
      explains: severity === 'note' ? undefined : 'light',
    } as const;
    if (reach?.between) {
      const { between } = reach;
      const at = firstInSource(between.side.geometry, snapshot.elementOf(between.side.instance));
      yield {
        ...shared,
        rule: 'light-between-vertices',
        at,
        severity: 'warning',
        explain: () => explainBetween(light, between),
      };
    } else if (!reach)
      yield { ...shared, severity: 'warning', explain: () => explainLight(light, explainDropped(light)) };
    else if (
      reach.blockedBy &&
      !(reach.blockedBy === 'facing' && visibility.badNormals) &&
      (light.location || !viewport.location) &&
      !(light instanceof CameraLight)
    )
      yield {
        ...shared,
        severity,
        explain: () => explainLight(light, explainLost(snapshot, reach, largest)),
      };
  }
}
