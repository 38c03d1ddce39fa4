// Why a type or member of WPF is not here under its own name. The first pattern that matches `Type.Member`, or for a
// missing type its name alone, counts.

const INPUT_EVENTS =
  '(Preview)?(Mouse(LeftButton|RightButton)?(Down|Up)|Mouse(Move|Wheel)|Key(Down|Up)|TextInput|Touch(Down|Move|Up))' +
  '|(Mouse|Touch)(Enter|Leave)|(Got|Lost)(Focus|KeyboardFocus|MouseCapture|TouchCapture)';

/** What is here in another form: a name, the pattern, and what to write. */
// prettier-ignore
export const OTHER_FORMS = [
  ['operators', /\.op_/,
    '`a + b` is `a.add(b)` or `Vector3D.add(a, b)`, `point * matrix` is `point.multiply(matrix)`, `-v` is `v.negate()` and `a == b` is `a.equals(b)`. A cast is `toPoint3D()`, `toVector3D()` or `toPoint4D()`, and a vector\'s size is `new Size3D(x, y, z)`'],
  ['indexers', /\.(Item|GetEnumerator)$/,
    '`list.get(i)`, `list.set(i, item)` and `for (const item of list)`. `list[i]` is undefined'],
  ['enumerations', /^\w+Behavior$/,
    "A value is its name as a string: `'ContinueSkipSelf'`"],
  ['bases', /^(HitTestResult|HitTestParameters3D)$/,
    'Use their subclasses. `HitTestResult` is a type for TypeScript only'],
  ['converters', /^\w+Converter$/,
    '`Point3D.parse(text)` and `toString()`. Every property takes XAML text'],
  ['routed events', new RegExp(`\\.(${INPUT_EVENTS})(Event)?$|\\.RemoveHandler$`),
    "`element.addHandler('MouseDown', handler)`, which returns the function that removes it. See [input](reference/input.md)"],
  ['pens', /Stylus/,
    'A pen acts as the mouse'],
  ['capture and focus', /\.(Focus|(Capture|Release)(Mouse|Touch)\w*|IsMouse(Captured|CaptureWithin|DirectlyOver)(Property)?)$/,
    "An event's `input` has `focus(element)`, `capture(element, touchId)`, `captured` and `directlyOver`"],
  ['changes', /Changed$/,
    '`object.onChange(listener)` for what shows in a picture; a binding to the property, or the routed event, for the rest'],
  ['tree functions', /^Viewport3DVisual\.(HitTest|\w+Bounds)$|^VisualTreeHelper\.Get(Transform|EdgeMode)$/,
    'For a Viewport3DVisual, the functions of `VisualTreeHelper`. For GetTransform, `element.visualMatrix`, which includes the offset. For GetEdgeMode, `RenderOptions.getEdgeMode`'],
  ['property functions', /\.(Get(Multi|Priority)?Binding\w*|SetCurrentValue|GetLocalValueEnumerator)$/,
    '`getBinding` and `getBindingExpression` serve every kind of binding. `setCurrentValue(object, property, value)` is a function, and `object.setProperties()` lists what is set'],
];

/** What is left out: a name, the pattern, and the reason. */
// prettier-ignore
export const OMISSIONS = [
  ['mutation', /\.SetIdentity$/,
    'Matrices are immutable: use `Matrix3D.identity`'],
  ['.NET', /\.(GetHashCode|Equals|DependencyObjectType|IsSealed|ShouldSerialize\w+|\w+CollectionSynchronization|AccessCollection|Collection(View)?Registering)$/,
    "They serve .NET's hash tables, reflection, threads and designers. Objects are compared with `===`"],
  ['internals', /\.(CoerceValue|InvalidateProperty|AddToEventRoute|DisconnectedSource|GetSourceUpdating\w+)$/,
    "They drive WPF's own property and event systems. Here values follow their sources at once"],
  ['clocks', /\.ApplyAnimationClock$/,
    'There is no AnimationClock: `beginAnimation` gives a `Playback` that [controls it](reference/animation.md#from-code)'],
  ['touch lists', /Touches|\.ReleaseAllTouchCaptures$/,
    'Fingers are known by their events alone'],
  ['desktop', /Drag|Drop|Feedback|Cursor|InputMethod|(Input|Command)Bindings|(Move|Predict)Focus|Preview\w+KeyboardFocus|Dpi/,
    'Drag and drop, cursors, input methods, commands, focus travel and monitors belong to the page or the desktop. `scale` sets the pixel density'],
  ['not drawn', /Effect|CacheMode|Guidelines|GetDrawing$/,
    'Bitmap effects, caches and guidelines are not drawn, and an element keeps no Drawing'],
  ['not bindable', /\.IsVisibleProperty$/,
    '`isVisible` is worked out when it is read, so it has no identifier'],
];
