import { WPF_CLASSES, WPF_ENUMERATIONS } from './wpf-names.js';

/** What real WPF has under a name, whether or not it is implemented here. */
export interface WpfClass {
  readonly name: string;
  readonly base?: string;
  /** An attached property starts with a dot, a read-only one with an equals sign, and an event with an exclamation mark. */
  readonly members: readonly string[];
}

let classes: Map<string, WpfClass> | undefined;

/** Every class and enumeration of WPF, by name. The catalogue is parsed on first use. */
export function wpfClasses(): ReadonlyMap<string, WpfClass> {
  if (classes) return classes;
  classes = new Map();
  for (const entry of WPF_CLASSES.split(/\n(?! )/)) {
    const [heading, ...members] = entry.split(/\s+/);
    const [name, base] = heading.split(':');
    classes.set(name, { name, base, members });
  }
  for (const name of WPF_ENUMERATIONS.split(/\s+/)) classes.set(name, { name, base: 'Enum', members: [] });
  return classes;
}

/** The class of that name and its bases, nearest first. */
export function wpfLineage(name: string): WpfClass[] {
  const known = wpfClasses().get(name);
  return known ? [known, ...wpfLineage(known.base ?? '')] : [];
}

/** Whether a type's values are names, such as Visibility.Hidden or FontWeights.Bold. */
export function isWordList(name: string): boolean {
  return (
    wpfClasses().get(name)?.base === 'Enum' ||
    /^(Font(Weight|Style|Stretche?)s?|Cursors?|TextDecorations)$/.test(name)
  );
}

/** Types and members that concern input, the window's frame or performance, and so never show in a picture. */
const INVISIBLE = new RegExp(
  [
    '^(Automation|Keyboard|Focus|Input|ToolTip|ContextMenu|Stylus|Localization|SpellCheck|TextSearch|Validation)',
    '^(TextOptions|Virtualizing|WindowChrome|Application|Journal|Command|VisualState|NameScope|Timeline|XmlN)',
    '^(GridSplitter|Popup)\\.|\\.(StaysOpen|MaxDropDown|Panning|IsDeferred|TargetName|BaseUri|IsLocked)',
    '(Window|Page)\\.|Command|Cursor|Focus|Input|ToolTip|Menu|Cach|Caret|Selection|Undo|Mode$|Hint|Binding(Group|s)',
    '\\.(AllowDrop|Tag|Uid|Language|TabIndex|IsTabStop|IsManipulationEnabled|SnapsToDevicePixels|UseLayoutRounding)$',
    '\\.(IsDefault|IsCancel|Delay|Interval|Accepts|MaxLength|IsReadOnly|Target$|Navigate|IsMoveTo|AutoToolTip|CanContent)',
    '\\.(NotifyOn|Validat|IsAsync|AsyncState|UpdateSource|ConverterCulture|IsSynchronized|IsTextSearch|UriCachePolicy)',
  ].join('|'),
);

/** Whether leaving out a type, or a member written as `DeclaringClass.Name`, can change a picture. */
export function showsInPicture(member: string): boolean {
  return !INVISIBLE.test(member);
}
