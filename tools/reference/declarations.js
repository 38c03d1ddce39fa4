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

  /** The member nodes of a class or interface, and of its bases up to one for which `isListed` is true. */
  function ownMembers(node, isListed) {
    if (ts.isInterfaceDeclaration(node)) {
      const all = checker
        .getTypeAtLocation(node)
        .getProperties()
        .flatMap(({ declarations }) => declarations?.slice(0, 1) ?? []);
      const isShownElsewhere = ({ parent }) =>
        parent !== node && (!parent.getSourceFile().fileName.includes('src/') || isListed(parent.symbol));
      return all.filter((member) => !isShownElsewhere(member));
    }
    const written =
      ts.isClassDeclaration(node) &&
      node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0].expression;
    const named = written && ts.isCallExpression(written) ? written.arguments[1] : written;
    const symbol = named && ts.isIdentifier(named) && resolve(checker.getSymbolAtLocation(named));
    const base = symbol && !isListed(symbol) && symbol.valueDeclaration;
    const own = [...(node.members ?? [])];
    const isHidden = (member) =>
      ts.isConstructorDeclaration(member)
        ? own.some(ts.isConstructorDeclaration)
        : own.some(({ name }) => name?.getText() === member.name?.getText());
    return base ? [...own, ...ownMembers(base, isListed).filter((member) => !isHidden(member))] : own;
  }

  return {
    exportsOf,
    ownMembers,
    declaredProperty,
    membersOfValue,
    typeOf: (node) =>
      checker.typeToString(checker.getTypeAtLocation(node), undefined, ts.TypeFormatFlags.InTypeAlias),
  };
}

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
  const keyOf = (node) =>
    `${node.kind} ${ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static} ${node.name?.getText()}`;
  return nodes.filter(
    (node, i) => !(node.body && i > 0 && !nodes[i - 1].body && keyOf(nodes[i - 1]) === keyOf(node)),
  );
}
