// Makes the kind of database that an application keeps, from the bundled data.
import sqlite from 'node-sqlite3-wasm';
import { readLayers } from 'viewport3d/node';

export async function fillDatabase(file, state) {
  const featuresOf = async (level) => (await readLayers(`us:${state}/${level}`)).at(-1).features;
  const [counties, cities, zips] = await Promise.all(['counties', 'cities', 'zips'].map(featuresOf));
  const database = new sqlite.Database(file);
  database.exec(`
    BEGIN;
    CREATE TABLE boundary_points (boundary TEXT, kind TEXT, ring INT, sequence INT, longitude REAL, latitude REAL);
    CREATE TABLE places (name TEXT, kind TEXT, population INT, longitude REAL, latitude REAL)`);

  for (const { properties, geometry } of counties) {
    const rings = geometry.type === 'Polygon' ? geometry.coordinates : geometry.coordinates.flat();
    for (const [ring, points] of rings.entries())
      for (const [sequence, point] of points.entries())
        database.run('INSERT INTO boundary_points VALUES (?, ?, ?, ?, ?, ?)', [
          properties.name,
          'county',
          ring,
          sequence,
          ...point,
        ]);
  }
  for (const { properties, geometry } of [...cities, ...zips]) {
    const { name, zip, population = null } = properties;
    database.run('INSERT INTO places VALUES (?, ?, ?, ?, ?)', [
      name ?? zip,
      zip ? 'zip' : 'city',
      population,
      ...geometry.coordinates,
    ]);
  }
  database.exec('COMMIT');
  database.close();
}
