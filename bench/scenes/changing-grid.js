// A rippling sheet of just over 100,000 vertices, which is made anew for each frame. This runs in the peer's page too.
export const SIDE = 317;
export const GRID_TRIANGLES = 2 * (SIDE - 1) ** 2;
export const PICTURE = { width: 800, height: 800 };

export function forEachGridItem(frame, addPosition, addIndex) {
  for (let y = 0; y < SIDE; y++)
    for (let x = 0; x < SIDE; x++)
      addPosition(x, y, 8 * Math.sin(0.05 * x + 0.1 * frame) * Math.cos(0.05 * y));
  const offsets = [0, 1, SIDE + 1, 0, SIDE + 1, SIDE];
  for (let corner = 0; corner < SIDE * (SIDE - 1); corner++)
    if (corner % SIDE < SIDE - 1) for (let i = 0; i < 6; i++) addIndex(corner + offsets[i]);
}
