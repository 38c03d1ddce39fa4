// Loops over flat arrays, in AssemblyScript. ../loops.ts types these exports.
export { blurRows, coverCells, placeOnMap, shadowPixels } from './footprint';
export { addFaceNormals, narrowToUnits } from './normal-sums';
export { adler32, subtractRows } from './png-rows';
export { findVertices, issueTickets, redeemTickets } from './weld';
