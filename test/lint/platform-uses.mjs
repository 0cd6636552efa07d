// Finds, by type, each use that a source file makes of something that the browser provides.
import ts from 'typescript';

const isCallTo = (node, name) => ts.isCallExpression(node) && node.expression.getText().endsWith(name);

/** The type of the object that an object literal's members will end up on. */
function destinationOf(checker, literal) {
  const { parent } = literal;
  const isAssigned = isCallTo(parent, 'Object.assign') && parent.arguments[0] !== literal;
  return isAssigned ? checker.getTypeAtLocation(parent.arguments[0]) : checker.getContextualType(literal);
}

/** What a name or a string in the source stands for. */
function symbolAt(checker, node) {
  const { parent, text } = node;
  const member = (type, name = text) => type && checker.getApparentType(type.getNonNullableType()).getProperty(name);
  if (parent.name === node && ts.isObjectLiteralExpression(parent.parent))
    return member(destinationOf(checker, parent.parent));
  if (ts.isObjectBindingPattern(parent.parent ?? parent) && (parent.propertyName ?? parent.name) === node)
    return member(checker.getTypeAtLocation(parent.parent));
  if (ts.isIdentifier(node) || parent.argumentExpression === node) return checker.getSymbolAtLocation(node);
  if (isCallTo(parent, '.addEventListener'))
    return member(checker.getTypeAtLocation(parent.expression.expression), `on${text}`);
}

/** The interface, class or namespace that a declaration stands in. A global has none. */
function ownerOf({ parent }) {
  if (ts.isInterfaceDeclaration(parent)) {
    const owner = parent.name.text.replace(/^Readonly|Constructor$/g, '').replace('IteratorObject', 'Iterator');
    return { owner, isStatic: parent.name.text.endsWith('Constructor') };
  }
  const block = ts.isVariableDeclarationList(parent) ? parent.parent.parent : parent;
  const owner = ts.isSourceFile(block) ? undefined : (block.parent.name?.text ?? '');
  return { owner: owner === 'global' ? undefined : owner, isStatic: true };
}

/** `{node, name, owner, isStatic}` for each use. Types are skipped, since nothing of them runs. */
export function platformUses(program, file) {
  const checker = program.getTypeChecker();
  const uses = [];
  (function visit(node) {
    if (ts.isPartOfTypeNode(node) || ts.isImportDeclaration(node) || ts.isInterfaceDeclaration(node)) return;
    if (!ts.isIdentifier(node) && !ts.isStringLiteral(node)) return void ts.forEachChild(node, visit);
    const symbol = symbolAt(checker, node);
    const declaration = symbol?.declarations?.find((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
    if (declaration) uses.push({ node, name: symbol.name, ...ownerOf(declaration) });
  })(file);
  return uses;
}

/** For each of the library's interfaces, those that extend it directly. */
export function heirsIn(program) {
  const heirs = new Map();
  const libraries = program.getSourceFiles().filter((file) => program.isSourceFileDefaultLibrary(file));
  for (const { name, heritageClauses = [] } of libraries.flatMap((file) => file.statements)) {
    for (const { expression } of heritageClauses.flatMap((clause) => clause.types))
      heirs.set(expression.text, [...(heirs.get(expression.text) ?? []), name.text]);
  }
  return heirs;
}
