// Reads what each element offers: words and types from its source, defaults and ranges from its built class.
import { join } from 'node:path';
import ts from 'typescript';
import { className } from './entries.ts';
import type { DeclaredType } from '../dom/attribute-element.ts';

export type BuiltClasses = Record<string, { attributeTypes: Map<string, DeclaredType> }>;

export interface Named {
  name: string;
  description: string;
  type?: { text: string };
}

export interface Member extends Named {
  kind: 'field' | 'method';
  readonly?: boolean;
  attribute?: string;
  parameters?: (Named & { optional: boolean })[];
  return?: { type: { text: string } };
  inheritedFrom?: { name: string };
}

export type Element = ReturnType<typeof describeElement>;
export type Attribute = Element['attributes'][number];

/** The default as an author would write it, or nothing where leaving the attribute out has no spelling. */
function spell(fallback: unknown) {
  const text = Array.isArray(fallback) ? fallback.join(' ') : String((fallback ?? '') as string);
  return text === '' || text === 'NaN' ? undefined : text;
}

/** Parses `@fires {Type} name - words`, where the type and, for the default slot, the name may be missing. */
function parseTag(text: string): Named {
  const [, type, name, description] = /^(?:\{(.*?)\}\s*)?(\w[\w-]*)?\s*(?:-\s+)?(.*)$/s.exec(text)!;
  return { name: name ?? '', description, ...(type && { type: { text: type } }) };
}

function describeMember(checker: ts.TypeChecker, symbol: ts.Symbol, owner: string): Member | undefined {
  const declaration = symbol.valueDeclaration;
  // What the platform and Lit declare is documented by them.
  if (!declaration || declaration.getSourceFile().isDeclarationFile || symbol.name.startsWith('#')) return;
  const flags = ts.getCombinedModifierFlags(declaration);
  const description = ts.displayPartsToString(symbol.getDocumentationComment(checker));
  const internal = symbol.getJsDocTags(checker).some((tag) => tag.name === 'internal');
  const overrides = flags & ts.ModifierFlags.Override && ts.isMethodDeclaration(declaration);
  if (internal || overrides || flags & ts.ModifierFlags.NonPublicAccessibilityModifier) return;
  const textOf = (type: ts.Type) => ({ text: checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation) });
  const declaredIn = (declaration.parent as ts.ClassDeclaration).name?.text ?? owner;
  const common = {
    name: symbol.name,
    description,
    ...(declaredIn !== owner && { inheritedFrom: { name: declaredIn } }),
  };
  if (!ts.isMethodDeclaration(declaration)) {
    const getterOnly = symbol.flags & ts.SymbolFlags.GetAccessor && !(symbol.flags & ts.SymbolFlags.SetAccessor);
    const readonly = !!(flags & ts.ModifierFlags.Readonly || getterOnly);
    return { kind: 'field', ...common, type: textOf(checker.getTypeOfSymbol(symbol)), ...(readonly && { readonly }) };
  }
  const parameters = declaration.parameters.map((parameter) => ({
    name: parameter.name.getText(),
    description: '',
    type: textOf(checker.getTypeAtLocation(parameter)),
    optional: checker.isOptionalParameter(parameter),
  }));
  const returned = checker.getSignatureFromDeclaration(declaration)!.getReturnType();
  return { kind: 'method', ...common, parameters, return: { type: textOf(returned) } };
}

export function describeElement(program: ts.Program, root: string, tagName: string, built: BuiltClasses) {
  const checker = program.getTypeChecker();
  const name = className(tagName);
  const file = checker.getSymbolAtLocation(program.getSourceFile(join(root, `elements/${tagName}.ts`))!)!;
  const type = checker.getDeclaredTypeOfSymbol(checker.tryGetMemberInModuleExports(name, file)!);
  const loadId = (type: ts.Type): ts.Type[] => [type, ...(type.getBaseTypes() ?? []).flatMap(loadId)];
  const tagged = (tag: string) => {
    const all = loadId(type).flatMap((type) => type.getSymbol()?.getJsDocTags() ?? []);
    const parsed = all.filter(({ name }) => name === tag).map(({ text }) => parseTag(ts.displayPartsToString(text)));
    return parsed.filter(({ name }, index) => parsed.findIndex((other) => other.name === name) === index);
  };

  const { attributeTypes } = built[name];
  const members = type
    .getProperties()
    .map((symbol) => describeMember(checker, symbol, name))
    .filter((member) => !!member)
    .map((member) => ({ ...member, attribute: attributeTypes.get(member.name)?.attribute }));
  const attributes = [...attributeTypes].map(([fieldName, { attribute, kind, fallback, min, max, step, choices }]) => {
    const { description = '', type, inheritedFrom } = members.find(({ name }) => name === fieldName) ?? {};
    const [low, high] = [min, max].map((limit) => (Number.isFinite(limit) ? limit : undefined));
    const range = { min: low, max: high, step, choices };
    return { name: attribute, fieldName, description, type, default: spell(fallback), kind, ...range, inheritedFrom };
  });
  return {
    kind: 'class',
    name,
    tagName,
    customElement: true,
    description: ts.displayPartsToString(type.symbol.getDocumentationComment(checker)),
    superclass: { name: loadId(type)[1].symbol.name },
    attributes,
    members,
    events: tagged('fires').map((event) => ({ type: { text: 'Event' }, ...event })),
    slots: tagged('slot'),
    cssParts: tagged('csspart'),
    cssProperties: tagged('cssprop'),
  };
}
