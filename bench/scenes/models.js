// A workload as a user of viewport3d would build it. Runs in pages too.
import {
  AmbientLight,
  AxisAngleRotation3D,
  BitmapSource,
  DiffuseMaterial,
  DirectionalLight,
  GeometryModel3D,
  ImageBrush,
  MaterialGroup,
  MeshGeometry3D,
  Model3DGroup,
  ModelVisual3D,
  PerspectiveCamera,
  PointLight,
  RotateTransform3D,
  SolidColorBrush,
  SpecularMaterial,
  SpotLight,
  Transform3DGroup,
  TranslateTransform3D,
  Viewport3D,
} from 'viewport3d';
import { turnAt } from './workloads.js';
import { degrees, hexColour, WPF_CAMERA, WPF_LIGHTS } from './wpf-terms.js';

function createMaterial({ opacity, specularPower }, image, { colour }) {
  const diffuse = new DiffuseMaterial(
    image
      ? new ImageBrush({ imageSource: image, opacity })
      : new SolidColorBrush({ color: hexColour(colour), opacity }),
  );
  return specularPower ? new MaterialGroup([diffuse, new SpecularMaterial('White', specularPower)]) : diffuse;
}

function createLamp({ colour, position, attenuation, direction, cones }) {
  const [constantAttenuation, linearAttenuation, quadraticAttenuation] = attenuation;
  const point = {
    color: hexColour(colour),
    position,
    constantAttenuation,
    linearAttenuation,
    quadraticAttenuation,
  };
  return cones
    ? new SpotLight({ ...point, direction, innerConeAngle: cones[0], outerConeAngle: cones[1] })
    : new PointLight(point);
}

/** Gives the `viewport`, each object's `spins`, and `moveTo(frame)`, which turns every object. */
export function createModels(scene) {
  const { mesh, objects, rotations } = scene;
  const geometry = new MeshGeometry3D({
    positions: mesh.positions,
    normals: mesh.normals,
    textureCoordinates: mesh.uvs,
    triangleIndices: mesh.indices,
  });
  const spins = objects.map(() => rotations.map(({ axis }) => new AxisAngleRotation3D({ axis })));
  const image = scene.texture && BitmapSource.create(scene.texture);
  const shared = scene.colour && createMaterial(scene, image, scene);
  const models = objects.map((object, i) => {
    const turns = spins[i].map((spin) => new RotateTransform3D(spin));
    const transform = new Transform3DGroup({
      children: [...turns, new TranslateTransform3D(...object.offset)],
    });
    return new GeometryModel3D({
      geometry,
      material: shared ?? createMaterial(scene, image, object),
      transform,
    });
  });
  const lights = [
    new AmbientLight(WPF_LIGHTS.ambient),
    ...(scene.lamps?.map(createLamp) ?? [new DirectionalLight(WPF_LIGHTS.directional)]),
  ];
  const viewport = new Viewport3D({
    camera: new PerspectiveCamera(WPF_CAMERA),
    children: [new ModelVisual3D({ content: new Model3DGroup({ children: [...lights, ...models] }) })],
  });

  const moveTo = (frame) =>
    objects.forEach((object, i) => {
      const turn = turnAt(object, frame);
      spins[i][0].angle = degrees(rotations[0].radians(turn));
      spins[i][1].angle = degrees(rotations[1].radians(turn));
    });
  return { viewport, spins, moveTo };
}
