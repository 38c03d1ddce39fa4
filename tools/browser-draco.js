// Stands for draco3dgltf in browsers: its decoder alone, carrying the WebAssembly that Node would read from disk.
import wasmBinary from 'draco3dgltf/draco_decoder_gltf.wasm';
import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';

export default { createDecoderModule: () => createDecoder({ wasmBinary }) };
