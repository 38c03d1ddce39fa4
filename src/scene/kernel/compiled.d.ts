/** This folder as WebAssembly. The build writes compiled.js. */
export declare const compiled: Uint8Array<ArrayBuffer>;
