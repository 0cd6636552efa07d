import { fail } from '../error.ts';
import type { Cursor } from './cursor.ts';
import { parseItem, parseSizes, parseTypeName } from './expressions.ts';
import type { Declaration, Declarator, TypeName } from './tree.ts';

const MODIFIERS = new Set(
  `static const uniform extern shared groupshared volatile precise inline in out inout row_major column_major snorm unorm
  linear centroid nointerpolation noperspective sample point line triangle lineadj triangleadj`.split(/\s+/),
);

/** Receives each declaration as soon as it is read, since what follows may use it as a type. */
export type Declare = (declaration: Declaration) => void;

/** Reads a whole file. */
export function parseDeclarations(cursor: Cursor, declare: Declare): void {
  let openBuffers = 0;
  while (cursor.peek().kind !== 'end') {
    if (cursor.accept(';')) continue;
    // A constant buffer only groups uniforms.
    if (cursor.accept('cbuffer')) {
      cursor.name();
      parseSemantic(cursor);
      cursor.expect('{');
      openBuffers++;
    } else if (openBuffers && cursor.accept('}')) {
      openBuffers--;
    } else {
      cursor.skipAttributes();
      for (const variable of parseDeclaration(cursor, declare)) declare({ ...variable, kind: 'variable' });
    }
  }
}

/** Declares a struct, typedef or function, and gives any variables for the caller to place. */
export function parseDeclaration(cursor: Cursor, declare: Declare): Declarator[] {
  const first = cursor.peek();
  if (['class', 'interface', 'namespace', 'template'].includes(first.text))
    fail(`"${first.text}" is not supported`, first);
  const isTypedef = cursor.accept('typedef');
  const modifiers = parseModifiers(cursor);
  const isStruct = cursor.sees('struct');
  const type = isStruct ? parseStruct(cursor, declare) : parseTypeName(cursor);
  if (isStruct && cursor.accept(';')) return [];
  if (isStruct && cursor.peek(1).kind === 'name') cursor.expect(';');
  parseModifiers(cursor, modifiers);
  if (cursor.sees('(', 1) && cursor.peek().kind === 'name') {
    parseFunction(cursor, type, modifiers, declare);
    return [];
  }
  if (cursor.sees('(')) fail(`"${type.name}" is not a known macro or type`, type.at);
  const variables: Declarator[] = [];
  do variables.push(parseDeclarator(cursor, type, modifiers));
  while (cursor.accept(','));
  cursor.expect(';');
  if (!isTypedef) return variables;
  for (const alias of variables) declare({ ...alias, kind: 'typedef' });
  return [];
}

/** `line`, `point` and `sample` are also ordinary names, so a modifier is one only if a name follows. */
function parseModifiers(cursor: Cursor, modifiers: string[] = []): string[] {
  while (MODIFIERS.has(cursor.peek().text) && cursor.peek(1).kind === 'name') modifiers.push(cursor.next().text);
  return modifiers;
}

function parseStruct(cursor: Cursor, declare: Declare): TypeName {
  const keyword = cursor.next();
  const at = cursor.sees('{') ? { ...keyword, text: `struct at line ${keyword.line}` } : cursor.name();
  if (cursor.accept('{')) {
    const depth = cursor.descend();
    const fields: Declarator[] = [];
    const self: Declarator = {
      at: { ...at, text: 'this' },
      type: { at, name: at.text },
      modifiers: ['inout'],
      sizes: [],
    };
    // A method is a function whose first parameter is the struct. The dot keeps its name apart from all others.
    const declareInner: Declare = (inner) =>
      declare(
        inner.kind === 'function'
          ? { ...inner, at: { ...inner.at, text: `.${inner.at.text}` }, parameters: [self, ...inner.parameters] }
          : inner,
      );
    while (!cursor.accept('}')) {
      if (!cursor.accept(';')) for (const field of parseDeclaration(cursor, declareInner)) fields.push(field);
    }
    cursor.depth = depth;
    declare({ kind: 'struct', at, fields });
  }
  return { at, name: at.text };
}

function parseFunction(cursor: Cursor, type: TypeName, modifiers: string[], declare: Declare): void {
  const at = cursor.next();
  cursor.expect('(');
  if (cursor.sees(')', 1)) cursor.accept('void');
  const parameters = cursor.list(')', () => {
    const modifiers = parseModifiers(cursor);
    return parseDeclarator(cursor, parseTypeName(cursor), modifiers);
  });
  const semantic = parseSemantic(cursor);
  const body = cursor.sees('{') ? cursor.skipBrackets('}') : undefined;
  if (!body && !cursor.accept(';')) cursor.unexpected('"{"');
  declare({ kind: 'function', at, type, modifiers, sizes: [], semantic, parameters, body });
}

function parseDeclarator(cursor: Cursor, type: TypeName, modifiers: string[]): Declarator {
  const at = cursor.name();
  const sizes = parseSizes(cursor);
  const semantic = parseSemantic(cursor);
  let value;
  if (cursor.accept('=') && !cursor.accept('sampler_state')) value = parseItem(cursor);
  // Unity ignores a sampler's state block.
  else if (cursor.sees('{') && /^sampler/i.test(type.name)) cursor.skipBrackets('}');
  return { at, type, modifiers, sizes, semantic, value };
}

/** In capitals, since case doesn't matter. `register()` and `packoffset()` are passed over. */
function parseSemantic(cursor: Cursor): string | undefined {
  let semantic;
  while (cursor.accept(':')) {
    const { text } = cursor.name();
    if (cursor.sees('(')) cursor.skipBrackets(')');
    else semantic = text.toUpperCase();
  }
  return semantic;
}
