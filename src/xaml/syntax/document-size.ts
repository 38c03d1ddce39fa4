// Works out from a parsed file how many objects it will make, so that too many are refused before any is built.
// Only what the file states outright is followed. The builder counts the rest, such as items' templates, as it goes.
import { checkLimit, withinStack } from '../../diagnostics/limits.js';
import type { SceneAccount } from '../../diagnostics/scene-account.js';
import { occurrences } from '../../diagnostics/source-text.js';
import { getOrInsert } from '../../math/groups.js';
import { isText, type MemberNode, type ObjectNode, objectsFor, valueOf, type XamlDocument } from './nodes.js';

/** The peak memory that loading and drawing take, as measured. A control's look is many elements. */
const BYTES_BY_TYPE: readonly (readonly [RegExp, number])[] = [
  [/^ComboBox$/, 450_000],
  [/^(HelixViewport3D|ScrollViewer)$/, 270_000],
  [/^(Slider|ScrollBar|List(Box|View)|(Text|Password)Box|Expander|MenuItem)$/, 140_000],
  [/^(\w*Button|CheckBox|Label|GroupBox|ProgressBar|Tab(Control|Item)|(List|Combo)BoxItem)$/, 65_000],
  [/^TextBlock$|.Visual3D$/, 6000],
  [/^(Static|Dynamic)Resource/, 1000],
];
const [BYTES_PER_OBJECT, BYTES_PER_MEMBER] = [3000, 600];
/** The text is held, and so are the numbers that it lists. */
const BYTES_PER_CHARACTER = 4;
/** A start tag opens an object or one of its properties. */
const LEAST_BYTES_PER_TAG = 2500;
/** For each number in a path. A stroke has several points for each of the path's own. */
const [BYTES_PER_FILLED_NUMBER, BYTES_PER_STROKED_NUMBER] = [300, 1800];

/** The size of what a node makes. `objects` leaves out those that are counted as copies or as templates' objects. */
class Size {
  objects = 0;
  /** The nodes as they are written. */
  nodes = 1;
  copies = 0;
  templateObjects = 0;
  /** The uses of templates. */
  uses = 0;
  /** The most uses within one use of a template. */
  nestedUses = 0;
  bytes = 0;

  /** Adds a part, whose own objects are counted under `kind`. */
  add(part: Size, kind: 'objects' | 'copies' | 'templateObjects' = 'objects'): void {
    this[kind] += part.objects;
    this.copies += part.copies;
    this.templateObjects += part.templateObjects;
    this.uses += part.uses;
    this.nestedUses = Math.max(this.nestedUses, part.nestedUses);
    this.bytes += part.bytes;
  }
}

const isTemplate = ({ type }: ObjectNode): boolean => type.name.endsWith('Template');

function pathBytes(node: ObjectNode, { name, values }: MemberNode): number {
  const value = values.at(0);
  if (!/^(Data|Points|Figures|Geometry)$/.test(name) || !value || !isText(value)) return 0;
  let numbers = 0;
  for (const pattern = /[\d.]+/g; pattern.test(value.text);) numbers++;
  return numbers * (valueOf(node, 'Stroke') ? BYTES_PER_STROKED_NUMBER : BYTES_PER_FILLED_NUMBER);
}

class Measurer {
  /** The resources met so far, by their keys. A key that is defined again hides the earlier resource. */
  private readonly resources = new Map<string, { node: ObjectNode; size: Size }>();
  private readonly typeBytes = new Map<string, number>();

  measure(node: ObjectNode): Size {
    const size = new Size();
    size.objects = objectsFor(node);
    size.bytes = this.bytesOf(node.type.name) + BYTES_PER_MEMBER * node.members.length;
    const used = this.resourceOf(node);
    if (used?.node.isUnshared && !isTemplate(used.node)) size.add(used.size, 'copies');
    for (const member of node.members) {
      size.bytes += pathBytes(node, member);
      for (const value of member.values) if (!isText(value)) this.addValue(size, member, value);
    }
    return size;
  }

  private addValue(size: Size, member: MemberNode, value: ObjectNode): void {
    const part = this.measure(value);
    size.nodes += part.nodes;
    // A template's size is that of its content, and is added wherever the template is used.
    const content = isTemplate(value) ? this.contentOf(value, part) : part;
    if (value.key && isText(value.key)) this.resources.set(value.key.text, { node: value, size: content });
    // A resource's copies and templates count only where the resource is used.
    if (value.key ?? isTemplate(value)) size.bytes += BYTES_PER_OBJECT * part.nodes;
    else size.add(part);
    const used = isTemplate(value) ? { node: value, size: content } : this.resourceOf(value);
    if (member.name !== 'Template' || !used || !isTemplate(used.node)) return;
    size.add(used.size, 'templateObjects');
    size.uses++;
    size.nestedUses = Math.max(size.nestedUses, used.size.uses + 1);
  }

  private contentOf(template: ObjectNode, whole: Size): Size {
    const content = new Size();
    content.add(whole);
    // Neither the template itself nor its triggers are made again at each use.
    content.objects = template.members.some(({ form }) => form === 'element') ? 0 : whole.objects - 1;
    return content;
  }

  private resourceOf(node: ObjectNode): { node: ObjectNode; size: Size } | undefined {
    const key = node.type.name === 'StaticResource' && valueOf(node, 'ResourceKey', true);
    return key && isText(key) ? this.resources.get(key.text) : undefined;
  }

  private bytesOf(type: string): number {
    return getOrInsert(
      this.typeBytes,
      type,
      () => BYTES_BY_TYPE.find(([pattern]) => pattern.test(type))?.[1] ?? BYTES_PER_OBJECT,
    );
  }
}

/** Calls `parse` if the text fits the limits, and then checks and counts the objects that the file will make. */
export function parseWithinLimits(
  file: string,
  text: string,
  parse: () => XamlDocument,
  account: SceneAccount,
): XamlDocument {
  account.spend(BYTES_PER_CHARACTER * text.length, file);
  account.check(LEAST_BYTES_PER_TAG * (occurrences(text, '<') - occurrences(text, '</')), file);
  const document = parse();
  const location = document.source.locate(document.root.offset);
  const size = withinStack(location, () => new Measurer().measure(document.root));
  checkLimit(account.limits, 'copies', size.copies, location);
  checkLimit(account.limits, 'templateUses', size.nestedUses, location);
  checkLimit(account.limits, 'templateObjects', size.templateObjects, location);
  account.spend(size.bytes, file);
  return document;
}
