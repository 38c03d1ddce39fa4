/** What kernel/index.ts exports, where each is described. Arrays are given as addresses in a `Scratch`. */
export interface Loops {
  readonly memory: WebAssembly.Memory;
  issueTickets(
    facets: number,
    count: number,
    recent: number,
    issued: number,
    tickets: number,
    fresh: number,
  ): number;
  findVertices(
    points: number,
    count: number,
    table: number,
    bits: number,
    vertices: number,
    made: number,
    numbers: number,
  ): number;
  redeemTickets(tickets: number, count: number, numbers: number): void;
  markVertices(indices: number, count: number, marks: number): void;
  unmarkInfinite(points: number, count: number, marks: number): void;
  encloseRuns(points: number, count: number, run: number, boxes: number): void;
  measureFaces(positions: number, corners: number, count: number, faces: number): void;
  addFaces(
    faces: number,
    groups: number,
    count: number,
    sums: number,
    uneven: number,
    leastSquaredCosine: number,
  ): void;
  narrowToUnits(vectors: number, count: number, units: number): void;
  placeOnMap(positions: number, count: number, matrix: number, corners: number): void;
  coverCells(indices: number, count: number, corners: number, depths: number): void;
  blurRows(from: number, radius: number, to: number, depths: number, layer: number, added: number): void;
  shadowPixels(darkness: number, pixels: number): void;
  subtractRows(row: number, width: number, channels: number, out: number): number;
  adler32(checksum: number, bytes: number, length: number): number;
}
