// The build for Node loads a dependency with `require`. Only a static import can then take its exports by name.
export { MeshoptDecoder } from 'meshoptimizer/decoder';
