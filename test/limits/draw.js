import { buildMap } from 'viewport3d/geo';
import { load, readLayers, render, renderFrames } from 'viewport3d/node';

export const isMap = (file) => /\.(zip|shp|json|csv)$/.test(file);
export const isFilm = ({ duration, turntable }) => Boolean(duration ?? turntable);

/** Reads a file and draws it, as a picture or as frames. */
export async function draw(file, options) {
  const { limits } = options;
  const scene = isMap(file) ? buildMap(await readLayers(file, { limits })) : await load(file, { limits });
  if (!isFilm(options)) await render(scene, options);
  else for await (const frame of renderFrames(scene, options)) void frame;
}
