// Why a type or member of Helix is not here under its own name. The lists have the form of those in explanations.js.

/** Instances of the classes whose constructors need arguments. */
export function examples(library) {
  const view = new library.HelixViewport3D();
  const [origin, corner] = [new library.Point(0, 0), new library.Point(1, 1)];
  const byPoint = new library.ModelsSelectedByPointEventArgs(view, origin);
  const byRectangle = new library.ModelsSelectedByRectangleEventArgs(view, new library.Rect(0, 0, 0, 0));
  const selections = ['Models', 'Visuals'].flatMap((what) => [
    [`${what}SelectedEventArgs`, byPoint],
    [`${what}SelectedByPointEventArgs`, byPoint],
    [`${what}SelectedByRectangleEventArgs`, byRectangle],
  ]);
  return {
    ...Object.fromEntries(selections),
    TerrainTexture: new library.SlopeTexture(0),
    CameraSetting: new library.CameraSetting(view.camera),
    LineSegment: new library.LineSegment2D(origin, corner),
    Triangle: new library.Triangle(origin, corner, corner),
  };
}

// prettier-ignore
export const OTHER_FORMS = [
  ['enumerations', /^(AnaglyphMethod|Camera(Rotation)?Mode|ColorAxisPosition|CuttingOperation|MaterialType|MeshFaces|PlaneIntersectionType|SelectionHitMode|SortingMethod|SubdivisionScheme)$/,
    "A value is its name as a string: `'WalkAround'`"],
  ['interfaces', /^I(BoundsIgnoredVisual3D|Exporter|HelixViewport3D)$/,
    'They are types for TypeScript only'],
  ['markup', /^\w+(Extension|Converter)$|^SelfProvider$/,
    'They exist in XAML only. In code, use `MaterialHelper` and the constructors, and give a binding a function as its converter'],
  ['events', /\.(CameraChanged|LookAtChanged|ZoomedByRectangle|ModelLoaded)(Event)?$/,
    "`view.addHandler('CameraChanged', handler)`, or an attribute in XAML"],
  ['format options', /^(Obj|Ply|StL|Studio|Model)Reader\.|^(Obj|Xaml|Bitmap)?Exporter\.|^IModelReader$|^XamlHelper$|^GZipHelper$/,
    'One reader and one exporter serve every format. For options and for bytes in memory, use [`load`, `readModel`, `saveModel` and `writeModel`](reference/model-files.md)'],
  ['terrain files', /^TerrainModel\.Load$/,
    "`readTerrainFile(bytes)`, or a `TerrainVisual3D`'s `Source` in XAML"],
  ['pictures', /\.RenderBitmap$/,
    '`await render(viewport, options)`'],
  ['errors', /^HelixToolkitException$/,
    '`InputError`'],
  ['adorners', /Adorner$|^DrawingContextExtensions$/,
    "A `CameraController`'s `showRectangle` and `showTargetAdorner`"],
];

// prettier-ignore
export const OMISSIONS = [
  ['stereo', /Stereo|^(Anaglyph|Interlaced|Wiggle)/,
    'A stereo view loads, and is left empty with a warning'],
  ['physics', /Constraint$|^VerletIntegrator$/,
    'They have nothing to do with drawing'],
  ['other formats', /^(Collada|Kerkythea|PovRay|RenderMan|Vrml|X3D)Exporter$|^(Lwo|Off)Reader$/,
    'See [the formats that are read and written](reference/model-files.md)'],
  ['noise', /^Noise2d$/,
    'It has nothing to do with drawing'],
  ['desktop', /\.(Copy|CopyXaml|Print|SetCursor|RestoreCursor)$/,
    'The clipboard, printing and the cursor belong to the page or the desktop'],
  ['inert events', /\.(Clicked|CanExecuteChanged)$/,
    'A view cube of your own answers no clicks, and a selection command can always execute'],
  ['internals', /GeometryBuilder$|^(Billboard|CohenSutherlandClipping|DependencyPropertyEx|DoubleKey\w+|GenericHeadLight|ManipulationEventArgs|MathHelper|StringExtensions|WeakEvent\w+)$|\.(OnApplyTemplate|OnMaterialChanged|CreateTextMaterial|Sqr|Epsilon)$|^LoopSubdivision\.Add$/,
    'Helix uses them to build its own classes, which are built differently here'],
];
