/**
 * Every property accepts shorthands at run time, but TypeScript can give a setter a wider type than its getter only if
 * the name is written out. These are the names for which `= [0, 0, 5]` or `= 'Red'` compiles.
 */
// prettier-ignore
export interface LenientSetters<Value, Input> {
  ambientColor: { get ambientColor(): Value; set ambientColor(input: Input) };
  axis: { get axis(): Value; set axis(input: Input) };
  background: { get background(): Value; set background(input: Input) };
  beginTime: { get beginTime(): Value; set beginTime(input: Input) };
  borderBrush: { get borderBrush(): Value; set borderBrush(input: Input) };
  borderThickness: { get borderThickness(): Value; set borderThickness(input: Input) };
  brush: { get brush(): Value; set brush(input: Input) };
  by: { get by(): Value; set by(input: Input) };
  center: { get center(): Value; set center(input: Input) };
  children: { get children(): Value; set children(input: Input) };
  clip: { get clip(): Value; set clip(input: Input) };
  color: { get color(): Value; set color(input: Input) };
  cornerRadius: { get cornerRadius(): Value; set cornerRadius(input: Input) };
  data: { get data(): Value; set data(input: Input) };
  direction: { get direction(): Value; set direction(input: Input) };
  duration: { get duration(): Value; set duration(input: Input) };
  endPoint: { get endPoint(): Value; set endPoint(input: Input) };
  fill: { get fill(): Value; set fill(input: Input) };
  foreground: { get foreground(): Value; set foreground(input: Input) };
  from: { get from(): Value; set from(input: Input) };
  imageSource: { get imageSource(): Value; set imageSource(input: Input) };
  itemTemplate: { get itemTemplate(): Value; set itemTemplate(input: Input) };
  keySpline: { get keySpline(): Value; set keySpline(input: Input) };
  keyTime: { get keyTime(): Value; set keyTime(input: Input) };
  lookDirection: { get lookDirection(): Value; set lookDirection(input: Input) };
  margin: { get margin(): Value; set margin(input: Input) };
  matrix: { get matrix(): Value; set matrix(input: Input) };
  normal: { get normal(): Value; set normal(input: Input) };
  normals: { get normals(): Value; set normals(input: Input) };
  opacityMask: { get opacityMask(): Value; set opacityMask(input: Input) };
  origin: { get origin(): Value; set origin(input: Input) };
  padding: { get padding(): Value; set padding(input: Input) };
  path: { get path(): Value; set path(input: Input) };
  point1: { get point1(): Value; set point1(input: Input) };
  point2: { get point2(): Value; set point2(input: Input) };
  point3: { get point3(): Value; set point3(input: Input) };
  point4: { get point4(): Value; set point4(input: Input) };
  points: { get points(): Value; set points(input: Input) };
  position: { get position(): Value; set position(input: Input) };
  positions: { get positions(): Value; set positions(input: Input) };
  projectionMatrix: { get projectionMatrix(): Value; set projectionMatrix(input: Input) };
  quaternion: { get quaternion(): Value; set quaternion(input: Input) };
  repeatBehavior: { get repeatBehavior(): Value; set repeatBehavior(input: Input) };
  section: { get section(): Value; set section(input: Input) };
  source: { get source(): Value; set source(input: Input) };
  startPoint: { get startPoint(): Value; set startPoint(input: Input) };
  stroke: { get stroke(): Value; set stroke(input: Input) };
  targetProperty: { get targetProperty(): Value; set targetProperty(input: Input) };
  textureCoordinates: { get textureCoordinates(): Value; set textureCoordinates(input: Input) };
  to: { get to(): Value; set to(input: Input) };
  triangleIndices: { get triangleIndices(): Value; set triangleIndices(input: Input) };
  upDirection: { get upDirection(): Value; set upDirection(input: Input) };
  viewMatrix: { get viewMatrix(): Value; set viewMatrix(input: Input) };
  viewbox: { get viewbox(): Value; set viewbox(input: Input) };
  viewport: { get viewport(): Value; set viewport(input: Input) };
}
