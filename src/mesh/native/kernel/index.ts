// Loops over flat arrays, in AssemblyScript. ../loops.ts types these exports.
export { encloseRuns, markVertices, unmarkInfinite } from './extent';
export { measureFaces } from './faces';
export { blurRows, coverCells, placeOnMap, shadowPixels } from './footprint';
export { addFaces, narrowToUnits } from './normal-sums';
export { adler32, subtractRows } from './png-rows';
export { findVertices, issueTickets, redeemTickets } from './weld';
