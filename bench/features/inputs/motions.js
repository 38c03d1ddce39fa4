// What differs from one frame to the next. Runs in pages too.

/** Zooms a viewport a little. A window without a camera of its own is just drawn again. */
export function nudge(root) {
  if (root.camera) root.camera.fieldOfView += 0.01;
}

/** A pointer that circles the middle of the picture. */
export const pointerAt = (frame, { width, height }) => [
  width * (0.47 + 0.3 * Math.sin(frame)),
  height * (0.47 + 0.3 * Math.sin(1.7 * frame)),
];
