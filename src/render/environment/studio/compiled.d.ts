// tools/build-studio-environment.js writes compiled.js.

/** The texels of all the levels, as base64. */
export declare const compiled: string;
/** The darkest and the brightest grey of each level. */
export declare const ranges: [number, number][];
export declare const sizes: number[];
