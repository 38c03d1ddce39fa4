// The long loops that find how a mesh's triangles are connected, in AssemblyScript. ../kernel.ts types these exports.
export { chainEdges, findSmoothEdges, isWoundOneWay, pairEdges } from './edges';
export { numberFans, renumberCorners, selectTriangles } from './fans';
export { filterRecentCorners, findVertices, resolveCandidates } from './weld';
