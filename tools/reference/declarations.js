// What the source says of each exported name: its declaration as written, and its TSDoc.
import ts from 'typescript';

/** One program for all the entry points. Only what is asked for is type-checked. */
export function readSource(files) {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const program = ts.createProgram(
    files,
    ts.convertCompilerOptionsFromJson(config.compilerOptions, '.').options,
  );
  const checker = program.getTypeChecker();
  const resolve = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

  const exportsOf = (file) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
      .map((symbol) => ({ name: symbol.name, symbol: resolve(symbol) }));

  /** The node that declares one of a class's `properties`. */
  function declaredProperty(symbol, name) {
    const properties = checker.getTypeOfSymbol(symbol).getProperty('properties');
    return properties && checker.getTypeOfSymbol(properties).getProperty(name)?.declarations?.[0];
  }

  /** The members of a constant, with the node that documents each and its signatures. */
  const membersOfValue = (symbol) =>
    checker
      .getTypeOfSymbol(symbol)
      .getProperties()
      .map((member) => ({
        name: member.name,
        signatures: checker
          .getTypeOfSymbol(member)
          .getCallSignatures()
          .map((signature) => signature.declaration),
        node: member.declarations?.[0],
      }));

  const symbolOf = (name) => (ts.isIdentifier(name) ? resolve(checker.getSymbolAtLocation(name)) : undefined);
  const heritageOf = (node) => (node.heritageClauses ?? []).flatMap(({ types }) => types);
  const declares = (base, { name }) => name && checker.getTypeAtLocation(base).getProperty(name.getText());

  const symbolOfBase = ({ expression, typeArguments }) =>
    symbolOf(/^(Omit|Pick)$/.test(expression.getText()) ? typeArguments[0].typeName : expression);
  const listedBases = (node, isListed) => heritageOf(node).filter((base) => isListed(symbolOfBase(base)));

  /** The member nodes of an interface, but for those that it has from a listed base or from the platform. */
  function interfaceMembers(node, isListed) {
    const bases = listedBases(node, isListed);
    const isShownElsewhere = (member) =>
      member.parent !== node &&
      (!member.getSourceFile().fileName.includes('src/') || bases.some((base) => declares(base, member)));
    return checker
      .getTypeAtLocation(node)
      .getProperties()
      .flatMap(({ declarations }) => declarations?.slice(0, 1) ?? [])
      .filter((member) => !isShownElsewhere(member));
  }

  /** The member nodes of a class, and of its bases up to a listed one. What only implements a base's member is left to that. */
  function classMembers(node, isListed) {
    const bases = heritageOf(node);
    const own = (node.members ?? []).filter(
      (member) => isStatic(member) || docOf(member) || !bases.some((base) => declares(base, member)),
    );
    const written = bases[0]?.expression;
    const named = written && ts.isCallExpression(written) ? written.arguments[1] : written;
    const symbol = named && symbolOf(named);
    const base = symbol && !isListed(symbol) && symbol.valueDeclaration;
    const isHidden = (member) => own.some((each) => keyOf(each) === keyOf(member));
    return base ? [...own, ...classMembers(base, isListed).filter((member) => !isHidden(member))] : own;
  }

  return {
    exportsOf,
    listedBases,
    symbolOfBase,
    ownMembers: (node, isListed) =>
      (ts.isInterfaceDeclaration(node) ? interfaceMembers : classMembers)(node, isListed),
    declaredProperty,
    membersOfValue,
    typeOf: (node) =>
      checker.typeToString(checker.getTypeAtLocation(node), undefined, ts.TypeFormatFlags.InTypeAlias),
  };
}

const isStatic = (node) => (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static) !== 0;
const keyOf = (node) => `${isStatic(node)} ${node.name?.getText() ?? node.kind}`;

const oneLine = (text) =>
  text
    .replace(/\s+/g, ' ')
    .replace(/([([<]) /g, '$1')
    .replace(/,? ([)\]>])(?![ =])/g, '$1')
    .replace(/,? \)/g, ')')
    .trim();

const docsOf = (node) => (node ? ts.getJSDocCommentsAndTags(node).filter(ts.isJSDoc) : []);

export function docOf(node) {
  return (ts.getTextOfJSDocComment(docsOf(node).at(-1)?.comment) ?? '').replace(/\s*\n\s*/g, ' ');
}

export function tagOf(node, name) {
  const tag = docsOf(node)
    .flatMap(({ tags = [] }) => tags)
    .find(({ tagName }) => tagName.text === name);
  return tag && (ts.getTextOfJSDocComment(tag.comment) ?? '');
}

/** Its text, without comments, modifiers that callers don't see, or a body. */
export function headOf(node) {
  const { text } = node.getSourceFile();
  const end = (node.body ?? node.initializer)?.getFullStart() ?? node.end;
  return oneLine(text.slice(node.getStart(), end).replace(/\/\*[^]*?\*\/|\/\/ .*/g, ''))
    .replace(/\b(export|declare|override|abstract|async|function\*?|(private |protected )?readonly) /g, '')
    .replace(/\s*(=>|[=;,])$/, '');
}

/** False for what is private, only overrides, or serves the library's own parts: `@internal`, or "For Player: …". */
export function isForUsers(member) {
  const hidden = ts.ModifierFlags.NonPublicAccessibilityModifier | ts.ModifierFlags.Override;
  if (ts.getCombinedModifierFlags(member) & hidden || (member.name && ts.isPrivateIdentifier(member.name)))
    return false;
  if (ts.isClassDeclaration(member.parent) && /^For [^.:]{1,40}[:.]/.test(docOf(member))) return false;
  return (
    tagOf(member, 'internal') === undefined &&
    !ts.isSetAccessor(member) &&
    !ts.isClassStaticBlockDeclaration(member)
  );
}

/** Leaves out the implementation that follows overloads. */
export function withoutImplementations(nodes) {
  return nodes.filter(
    (node, i) =>
      !(
        node.body &&
        i > 0 &&
        !nodes[i - 1].body &&
        nodes[i - 1].kind === node.kind &&
        keyOf(nodes[i - 1]) === keyOf(node)
      ),
  );
}
