// The package has no types of its own.
declare module 'occt-import-js' {
  type Rgb = readonly number[];

  export interface Mesh {
    readonly name: string;
    readonly color?: Rgb;
    /** Each surface's run of triangles. */
    readonly brep_faces: readonly {
      readonly first: number;
      readonly last: number;
      readonly color: Rgb | null;
    }[];
    readonly attributes: { readonly position: { array: number[] }; readonly normal?: { array: number[] } };
    readonly index: { array: number[] };
  }

  export interface Assembly {
    readonly name: string;
    readonly meshes: readonly number[];
    readonly children: readonly Assembly[];
  }

  type Read = (
    bytes: Uint8Array,
    options: object,
  ) => { success: false } | { success: true; root: Assembly; meshes: Mesh[] };

  export interface OpenCascade {
    readonly ReadStepFile: Read;
    readonly ReadIgesFile: Read;
  }

  const start: ((options: { print(): void; printErr(): void }) => Promise<OpenCascade>) | undefined;
  export default start;
}
