// The long loops over meshes, in AssemblyScript. ../kernel.ts types these exports.
export { encloseRuns, markVertices, unmarkInfinite } from './extent';
export { addFaces, copyFaceNormals, measureFaces, narrowToUnits } from './normals';
