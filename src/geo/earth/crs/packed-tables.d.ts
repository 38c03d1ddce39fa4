// The build writes packed-tables.js with tools/crs/build-tables.js. Each table is JSON, gzipped and in base 64.

/** The well-known text of each coordinate system that has an EPSG or Esri code. */
export declare const SYSTEMS: string;
/** The names of each datum, and its shifts to WGS 84. */
export declare const DATUMS: string;
