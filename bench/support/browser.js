/** Neither side of a comparison waits for the display. The page is composited as on a machine with no GPU. */
export const UNCAPPED_WITHOUT_GPU = [
  '--disable-gpu',
  '--enable-unsafe-swiftshader',
  '--disable-frame-rate-limit',
  '--disable-gpu-vsync',
];
