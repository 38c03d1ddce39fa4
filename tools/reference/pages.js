// Makes the API reference: a page for each task, from the source and from the built classes' declarations.
import ts from 'typescript';
import { docOf, headOf, isForUsers, readSource, tagOf, withoutImplementations } from './declarations.js';
import { taskOf, TASKS } from './tasks.js';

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
const GENERATED = '<!-- `npm run docs` writes this page from the TSDoc in src/. -->';

const code = (text) => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);
const item = (head, doc) => `- ${code(head)}${doc && ` ${doc}`}`;
const paragraphs = (...parts) => parts.filter(Boolean).join('\n\n');

class Page {
  /** The names on it that have no TSDoc. */
  undocumented = [];

  isListed = (symbol) => this.exports.homes.has(symbol);

  constructor(source, exports, task) {
    Object.assign(this, { source, exports, task });
  }

  get text() {
    const entries = [...this.exports.homes.values()]
      .filter(({ task }) => task === this.task)
      .sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
    // What a factory makes, as each family of animations is, has no TSDoc of its own, and gets one line.
    const isMade = ({ symbol }) => symbol.valueDeclaration && ts.isBindingElement(symbol.valueDeclaration);
    const isFunction = ({ symbol }) => ts.isFunctionDeclaration(symbol.declarations[0]);
    const described = entries.filter((entry) => !isMade(entry));
    const section = (title, texts, separator = '\n\n') =>
      texts.length > 0 && `## ${title}\n\n${texts.join(separator)}`;
    const describeAll = (wanted) => described.filter(wanted).map((entry) => this.describe(entry));
    return paragraphs(
      `# ${this.task.title}`,
      GENERATED,
      `This page is part of [the API reference](README.md). The manual's page on this subject is ${this.task.guide}.`,
      section('Functions', describeAll(isFunction)),
      section(
        'Classes and values',
        describeAll((entry) => entry.value !== undefined && !isFunction(entry)),
      ),
      section(
        'Families of classes',
        entries.filter(isMade).map((entry) => this.summarise(entry)),
        '\n',
      ),
      section(
        'Types',
        describeAll(({ value }) => value === undefined),
      ),
    );
  }

  summarise({ name, symbol, value }) {
    const members = this.declaredItems(symbol, value).map((text) => /`.*?`/.exec(text)[0]);
    return `- **${name}** extends ${this.publicBaseOf(value).name}${members.length > 0 ? `: ${members.join(', ')}` : ''}`;
  }

  describe({ name, symbol, value, entryPoint }) {
    const node = symbol.valueDeclaration ?? symbol.declarations[0];
    const isFunction = ts.isFunctionDeclaration(node);
    const doc = symbol.declarations.map(docOf).find(Boolean);
    const example = tagOf(node, 'example');
    if (!doc && !SELF_EXPLAINING.test(name))
      this.undocumented.push(`${node.getSourceFile().fileName}: ${name}`);
    return paragraphs(
      `### ${name}`,
      [this.kindOf(node, value), doc, entryPoint !== 'viewport3d' && `From ${code(entryPoint)}.`]
        .filter(Boolean)
        .join(' '),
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
    return `${kind}${items}${base ? `, extends [${base.name}](${this.addressOf(base)})` : ''}.`;
  }

  /** An interface's base as it is written, leading to its entry. */
  linkTo(base) {
    return `[${code(headOf(base))}](${this.addressOf(this.exports.homes.get(this.source.symbolOfBase(base)))})`;
  }

  addressOf({ task, name }) {
    return `${task === this.task ? '' : task.file}#${name.toLowerCase()}`;
  }

  /** The entry of the nearest base that can be imported. */
  publicBaseOf(value) {
    for (let base = value && Object.getPrototypeOf(value); base; base = Object.getPrototypeOf(base))
      if (this.exports.classes.has(base)) return this.exports.classes.get(base);
    return undefined;
  }

  declaredItems(symbol, type) {
    if (!type?.properties) return [];
    const inherited = this.publicBaseOf(type)?.value.properties ?? {};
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

function indexPage() {
  return paragraphs(
    '# API reference',
    GENERATED,
    TASKS.map(({ file, title }) => `- [${title}](${file})`).join('\n'),
    'Import a name from `viewport3d`, unless its entry names another entry point.',
    'A class lists only what it adds to its base. A declared property is shown with its XAML type and its default, and every constructor also takes one object of such properties.',
  );
}

/** Each page's text by its path, and the exported names that have no TSDoc. */
export async function referencePages() {
  const source = readSource(Object.values(ENTRY_POINTS));
  // A symbol that is exported several times is described once, under its first name.
  const homes = new Map();
  for (const [entryPoint, file] of Object.entries(ENTRY_POINTS)) {
    const values = await import(entryPoint);
    for (const { name, symbol } of source.exportsOf(file)) {
      const task = taskOf(symbol.declarations[0].getSourceFile().fileName);
      if (!homes.has(symbol)) homes.set(symbol, { name, symbol, value: values[name], entryPoint, task });
    }
  }
  const classes = new Map(
    [...homes.values()]
      .filter(({ value }) => typeof value === 'function')
      .map((entry) => [entry.value, entry]),
  );
  const pages = TASKS.map((task) => new Page(source, { homes, classes }, task));
  return {
    texts: {
      'docs/api/README.md': indexPage(),
      ...Object.fromEntries(pages.map((page) => [`docs/api/${page.task.file}`, page.text])),
    },
    undocumented: pages.flatMap((page) => page.undocumented),
  };
}
