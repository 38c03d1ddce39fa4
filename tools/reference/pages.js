// Makes the API reference: a page for each entry point, from the source and from the built classes' declarations.
import ts from 'typescript';
import { docOf, headOf, isForUsers, readSource, tagOf, withoutImplementations } from './declarations.js';

const ENTRY_POINTS = {
  viewport3d: 'src/index.ts',
  'viewport3d/node': 'src/node/index.ts',
  'viewport3d/web': 'src/web/index.ts',
  'viewport3d/formats': 'src/formats/index.ts',
  'viewport3d/effects': 'src/web/effects/index.ts',
  'viewport3d/geo': 'src/geo/index.ts',
};
/** Members by which XAML or the browser knows a class. */
const MACHINERY =
  /^(static )?(typeName|parts|itemType|affects|packing|keepsSpaces|animated|fromMarkup|endInit|observedAttributes|\w+edCallback)\b/;

/** Their declarations say all that there is to say. */
const SELF_EXPLAINING = /(Options|Like|Collection|EventArgs)$/;
const MOST_NAMES = 20;

const fileOf = (entryPoint) => `${entryPoint.split('/').at(-1)}.md`;
const code = (text) => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);
const item = (head, doc) => `- ${code(head)}${doc && ` ${doc}`}`;
const paragraphs = (...parts) => parts.filter(Boolean).join('\n\n');

class Page {
  /** The names on it that have no TSDoc. */
  undocumented = [];

  isListed = (symbol) => this.exports.homes.has(symbol);

  constructor(source, exports, entryPoint, values) {
    Object.assign(this, { source, exports, entryPoint, values });
  }

  get text() {
    const sections = new Map();
    const elsewhere = [];
    for (const { name, symbol } of this.source.exportsOf(ENTRY_POINTS[this.entryPoint])) {
      const home = this.exports.homes.get(symbol);
      if (home.entryPoint !== this.entryPoint || home.name !== name) {
        elsewhere.push(`[${name}](${fileOf(home.entryPoint)}#${home.name.toLowerCase()})`);
        continue;
      }
      const folder = /src\/(\w+)/.exec(symbol.declarations[0].getSourceFile().fileName)[1];
      sections.set(folder, [...(sections.get(folder) ?? []), { name, symbol }]);
    }
    const folders = [...sections.keys()].sort();
    const others = Object.keys(ENTRY_POINTS).filter((other) => other !== this.entryPoint);
    return paragraphs(
      `# ${code(this.entryPoint)}`,
      '<!-- `npm run docs` writes this page from the TSDoc in src/. -->',
      `Other entry points: ${others.map((other) => `[${other}](${fileOf(other)})`).join(', ')}.`,
      'A class lists only what it adds to its base. A declared property has its XAML type and its default; a constructor also takes one object of such properties.',
      folders.length > 2 && `By folder: ${folders.map((folder) => `[${folder}](#in-${folder})`).join(', ')}.`,
      ...folders.map((folder) => this.section(sections.size > 1 && folder, sections.get(folder))),
      elsewhere.length > 0 && `## Also exported\n\n${elsewhere.join(', ')}`,
    );
  }

  /** What a factory makes, as each family of animations is, has no TSDoc of its own, and gets a line. */
  section(folder, entries) {
    const sorted = entries.toSorted((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
    const made = entries.filter(
      ({ symbol }) => symbol.valueDeclaration && ts.isBindingElement(symbol.valueDeclaration),
    );
    const brief = ({ name, symbol }) => {
      const type = this.values[name];
      const members = this.declaredItems(symbol, type).map((text) => /`.*?`/.exec(text)[0]);
      return `- **${name}** extends ${this.publicBaseOf(type)}${members.length > 0 ? `: ${members.join(', ')}` : ''}`;
    };
    return paragraphs(
      folder && `## In \`${folder}/\``,
      ...sorted
        .filter((entry) => !made.includes(entry))
        .map((entry) => this.describe(entry, folder ? '###' : '##')),
      made.length > 0 && `### Families\n\n${made.map(brief).join('\n')}`,
    );
  }

  describe({ name, symbol }, level) {
    const node = symbol.valueDeclaration ?? symbol.declarations[0];
    const value = this.values[name];
    const isFunction = ts.isFunctionDeclaration(node);
    const doc = symbol.declarations.map(docOf).find(Boolean);
    const example = tagOf(node, 'example');
    if (!doc && !SELF_EXPLAINING.test(name))
      this.undocumented.push(`${node.getSourceFile().fileName}: ${name}`);
    return paragraphs(
      `${level} ${name}`,
      [this.kindOf(node, value), doc].filter(Boolean).join(' '),
      (isFunction
        ? withoutImplementations(symbol.declarations).map((each) =>
            item(headOf(each), docOf(each) === doc ? '' : docOf(each)),
          )
        : [...this.declaredItems(symbol, value), ...this.writtenItems(symbol, node, value)]
      ).join('\n'),
      example && `\`\`\`js\n${example}\n\`\`\``,
    );
  }

  kindOf(node, value) {
    if (ts.isTypeAliasDeclaration(node))
      return `${code(headOf(node).replace(/= \(typeof .*|= keyof .*/, () => `= ${this.source.typeOf(node.name)}`))}.`;
    if (ts.isInterfaceDeclaration(node)) {
      const bases = this.source.listedBases(node, this.isListed).map((base) => this.linkTo(base));
      return `Interface${bases.length > 0 ? `, with ${bases.join(' and ')}` : ''}.`;
    }
    if (value?.choices) return `One of ${value.choices.join(', ')}.`;
    if (!ts.isClassDeclaration(node) && !value?.prototype?.constructor.typeName) return '';
    const base = this.publicBaseOf(value);
    const kind = value?.isAbstract ? 'Abstract class' : 'Class';
    const items = value?.itemType ? ` of ${value.itemType.typeName}` : '';
    return `${kind}${items}${base ? `, extends [${base}](${this.values[base] ? '' : fileOf('viewport3d')}#${base.toLowerCase()})` : ''}.`;
  }

  /** An interface's base as it is written, leading to its entry. */
  linkTo(base) {
    const symbol = this.source.symbolOfBase(base);
    const { entryPoint, name } = this.exports.homes.get(symbol);
    return `[${code(headOf(base))}](${entryPoint === this.entryPoint ? '' : fileOf(entryPoint)}#${name.toLowerCase()})`;
  }

  /** The name of the nearest base that can be imported. */
  publicBaseOf(value) {
    for (let base = value && Object.getPrototypeOf(value); base; base = Object.getPrototypeOf(base))
      if (this.exports.classNames.has(base)) return this.exports.classNames.get(base);
    return undefined;
  }

  declaredItems(symbol, type) {
    if (!type?.properties) return [];
    const inherited = this.exports.classes.get(this.publicBaseOf(type))?.properties ?? {};
    const describe = ([name, property], prefix = '') => {
      const {
        defaultValue,
        type: { typeName, choices },
        options,
      } = property;
      const isShown =
        defaultValue !== undefined &&
        !defaultValue?.properties &&
        !(defaultValue?.typeName && defaultValue.held);
      const head = `${prefix}${name}: ${choices && typeName !== 'Boolean' ? choices.join(' | ') : typeName}${isShown ? ` = ${String(defaultValue) || "''"}` : ''}`;
      const notes = [name === type.contentName && 'Takes XAML children.', options.readOnly && 'Read-only.'];
      return item(
        head,
        [docOf(this.source.declaredProperty(symbol, name)), ...notes].filter(Boolean).join(' '),
      );
    };
    const attached = Object.keys(Object.getPrototypeOf(type))
      .concat(Object.keys(type))
      .filter((key) => /^set[A-Z]/.test(key))
      .map((key) => `${key[3].toLowerCase()}${key.slice(4)}`);
    return [
      ...(type.positional.length > 0 ? [item(`new (${type.positional.join(', ')})`, '')] : []),
      ...Object.entries(type.properties)
        .filter(([name, property]) => inherited[name] !== property)
        .map((entry) => describe(entry)),
      ...attached
        .filter((name) => type[`${name}Property`])
        .map((name) => describe([name, type[`${name}Property`]], 'attached ')),
    ];
  }

  /** The members of a class or interface, those of its unexported bases too, or of a constant's object. */
  writtenItems(symbol, node, value) {
    if (ts.isVariableDeclaration(node) && value?.constructor === Object && !value.from) {
      const members = this.source.membersOfValue(symbol).filter(({ name }) => !MACHINERY.test(name));
      if (!members.some(({ signatures }) => signatures.length > 0))
        return members.length > MOST_NAMES ? [] : [members.map(({ name }) => code(name)).join(', ')];
      return members.flatMap(({ name, signatures, node }) =>
        signatures.length === 0
          ? item(name, docOf(node))
          : signatures.map((each) => item(headOf(each).replace(/^\w*/, name), docOf(each) || docOf(node))),
      );
    }
    const members = this.source.ownMembers(node, this.isListed);
    return withoutImplementations(members)
      .flatMap((member) =>
        ts.isConstructorDeclaration(member)
          ? [
              ...(value?.properties ? [] : [member]),
              ...member.parameters.filter((each) => ts.isParameterPropertyDeclaration(each, member)),
            ]
          : [member],
      )
      .filter(isForUsers)
      .map((member) => [this.headOfMember(member), docOf(member)])
      .filter(([head]) => !MACHINERY.test(head))
      .map(([head, doc]) => item(head, doc));
  }

  headOfMember(member) {
    const head = headOf(member)
      .replace(/^constructor/, 'new ')
      .replace(/\bget (\w+)\(\)/, '$1');
    return member.type || member.parameters ? head : `${head}: ${this.source.typeOf(member)}`;
  }
}

/** Each page's text by its path, and the exported names that have no TSDoc. */
export async function referencePages() {
  const source = readSource(Object.values(ENTRY_POINTS));
  const modules = await Promise.all(Object.keys(ENTRY_POINTS).map((entryPoint) => import(entryPoint)));
  const classes = new Map(
    modules.flatMap((values) => Object.entries(values)).filter(([, value]) => typeof value === 'function'),
  );
  const everyExport = Object.entries(ENTRY_POINTS).flatMap(([entryPoint, file]) =>
    source.exportsOf(file).map(({ name, symbol }) => [symbol, { entryPoint, name }]),
  );
  // Where there are several, the first counts.
  const exports = {
    classes,
    classNames: new Map(Array.from(classes, ([name, type]) => [type, name]).reverse()),
    /** The page and the name under which each symbol is described. */
    homes: new Map(everyExport.reverse()),
  };
  const pages = Object.keys(ENTRY_POINTS).map(
    (entryPoint, i) => new Page(source, exports, entryPoint, modules[i]),
  );
  return {
    texts: Object.fromEntries(pages.map((page) => [`docs/api/${fileOf(page.entryPoint)}`, page.text])),
    undocumented: pages.flatMap((page) => page.undocumented),
  };
}
