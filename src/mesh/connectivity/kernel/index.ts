// The long loops that find how a mesh's triangles are connected, in AssemblyScript. ../kernel.ts types these exports.
export { measureFaces } from '../../kernel/index';
export { chainEdges, findSmoothEdges, isWoundOneWay, pairEdges } from './edges';
export { numberFans, renumberCorners, selectTriangles } from './fans';
export { addFaces, narrowToUnits } from './mean-normals';
export { filterRecentCorners, findVertices, resolveCandidates } from './weld';
