// Two ball bearings of steel and brass, built in code with physically based materials.
// node bearing.js [OUTPUT]. Lengths are in millimetres.
import {
  GeometryModel3D,
  Matrix3D,
  MatrixTransform3D,
  MeshBuilder,
  Model3DGroup,
  PhysicalMaterial,
  Quaternion,
} from 'viewport3d';
import { render } from 'viewport3d/node';

const [BORE, PITCH, OUTSIDE, WIDTH, BALL, BALLS] = [20, 30, 40, 16, 6, 11];

const steel = new PhysicalMaterial({ color: '#C9CDD3', metallic: 1, roughness: 0.27 });
const chrome = new PhysicalMaterial({ color: '#E4E7EB', metallic: 1, roughness: 0.06 });
const brass = new PhysicalMaterial({ color: '#F0C070', metallic: 1, roughness: 0.3 });

/** A ring about the Y axis. Its section is a rectangle with rounded corners. */
function ring(inner, outer, width, rounding) {
  const [side, near, far] = [width / 2 - rounding, inner + rounding, outer - rounding];
  const corners = [
    [-side, near],
    [-side, far],
    [side, far],
    [side, near],
  ];
  const section = corners.flatMap(([along, radius], corner) =>
    Array.from({ length: 7 }, (_, step) => {
      const angle = (Math.PI / 2) * (corner + step / 6);
      return [along - rounding * Math.sin(angle), radius - rounding * Math.cos(angle)];
    }),
  );
  return new MeshBuilder()
    .addRevolvedGeometry([...section, section[0]], null, [0, 0, 0], [0, 1, 0], 160)
    .toMesh();
}

const [balls, rivets] = [new MeshBuilder(), new MeshBuilder()];
for (let i = 0; i < BALLS; i++) {
  const at = (turn, y) => [PITCH * Math.cos(2 * Math.PI * turn), y, PITCH * Math.sin(2 * Math.PI * turn)];
  balls.addSphere(at(i / BALLS, 0), BALL, 64, 32);
  for (const y of [-2.5, 2.5]) rivets.addSphere(at((i + 0.5) / BALLS, y), 1.2);
}
const parts = [
  new GeometryModel3D(ring(BORE, PITCH - 4.6, WIDTH, 1), steel),
  new GeometryModel3D(ring(PITCH + 4.6, OUTSIDE, WIDTH, 1), steel),
  new GeometryModel3D(ring(PITCH - 3, PITCH + 3, 5, 0.5), brass),
  new GeometryModel3D(balls.toMesh(), chrome),
  new GeometryModel3D(rivets.toMesh(), brass),
];

const bearing = (matrix) => new Model3DGroup({ children: parts, transform: new MatrixTransform3D(matrix) });
const lying = bearing(Matrix3D.identity.translate([44, WIDTH / 2, 32]));
const standing = bearing(
  Matrix3D.identity.rotate(new Quaternion([1, 0, 0], 90)).translate([-18, OUTSIDE, -8]),
);

const picture = await render(new Model3DGroup([lying, standing]), {
  size: '1200x800',
  view: '-8,24',
  exposure: 1.4,
});
await picture.save(process.argv[2] ?? 'bearing.png');
