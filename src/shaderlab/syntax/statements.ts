import type { Cursor } from './cursor.ts';
import { type Declare, parseDeclaration } from './declarations.ts';
import { parseExpression } from './expressions.ts';
import type { Expression, Statement } from './tree.ts';

/** Statements in braces. `declare` receives the structs and typedefs among them. */
export function parseBlock(cursor: Cursor, declare: Declare): Statement[] {
  const body: Statement[] = [];
  cursor.expect('{');
  while (!cursor.accept('}')) body.push(parseStatement(cursor, declare));
  return body;
}

function parseStatement(cursor: Cursor, declare: Declare): Statement {
  const depth = cursor.descend();
  cursor.skipAttributes();
  const statement = parseByKeyword(cursor, declare) ?? parseSimple(cursor, declare);
  cursor.depth = depth;
  return statement;
}

function parseByKeyword(cursor: Cursor, declare: Declare): Statement | undefined {
  if (cursor.sees('{')) return { kind: 'block', at: cursor.peek(), body: parseBlock(cursor, declare) };
  const at = cursor.next();
  switch (at.text) {
    case 'if': {
      const condition = parseBracketed(cursor);
      const yes = parseStatement(cursor, declare);
      return {
        kind: 'if',
        at,
        condition,
        yes,
        no: cursor.accept('else') ? parseStatement(cursor, declare) : undefined,
      };
    }
    case 'for': {
      cursor.expect('(');
      const start = parseSimple(cursor, declare);
      const condition = parseUpTo(cursor, ';');
      const step = parseUpTo(cursor, ')');
      return { kind: 'loop', at, start, condition, step, body: parseStatement(cursor, declare) };
    }
    case 'while':
      return { kind: 'loop', at, condition: parseBracketed(cursor), body: parseStatement(cursor, declare) };
    case 'do': {
      const body = parseStatement(cursor, declare);
      cursor.expect('while');
      const condition = parseBracketed(cursor);
      cursor.expect(';');
      return { kind: 'loop', at, condition, body };
    }
    case 'switch':
      return { kind: 'switch', at, value: parseBracketed(cursor), body: parseBlock(cursor, declare) };
    case 'case':
    case 'default':
      return { kind: 'case', at, value: parseUpTo(cursor, ':') };
    case 'return':
      return { kind: 'jump', at, value: parseUpTo(cursor, ';') };
    case 'break':
    case 'continue':
    case 'discard':
      cursor.expect(';');
      return { kind: 'jump', at };
  }
  cursor.index--;
}

/** A declaration, an expression or nothing, with its semicolon. */
function parseSimple(cursor: Cursor, declare: Declare): Statement {
  const at = cursor.peek();
  const isTemplate = cursor.sees('<', 1) && cursor.isType(at.text);
  if (at.kind === 'name' && (cursor.peek(1).kind === 'name' || isTemplate || at.text === 'struct')) {
    return { kind: 'variables', at, variables: parseDeclaration(cursor, declare) };
  }
  const value = parseUpTo(cursor, ';');
  return value ? { kind: 'expression', at, value } : { kind: 'block', at, body: [] };
}

function parseUpTo(cursor: Cursor, end: string): Expression | undefined {
  const value = cursor.sees(end) ? undefined : parseExpression(cursor);
  cursor.expect(end);
  return value;
}

function parseBracketed(cursor: Cursor): Expression {
  cursor.expect('(');
  return parseUpTo(cursor, ')') ?? cursor.unexpected('a condition');
}
