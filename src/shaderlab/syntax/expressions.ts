import type { Cursor } from './cursor.ts';
import type { Expression, Sizes, TypeName } from './tree.ts';

/** Loosest first. */
const LEVELS = [
  ',',
  '= += -= *= /= %= &= |= ^= <<= >>= ?',
  '||',
  '&&',
  '|',
  '^',
  '&',
  '== !=',
  '< > <= >=',
  '<< >>',
  '+ -',
  '* / %',
];
const PRECEDENCE = new Map(LEVELS.flatMap((level, index) => level.split(' ').map((symbol) => [symbol, index])));
const ASSIGNMENT = 1;
const PREFIXES = new Set(['+', '-', '!', '~', '++', '--']);

export function parseExpression(cursor: Cursor, loosest = 0): Expression {
  const { depth } = cursor;
  let left = parseUnary(cursor);
  for (let level; (level = PRECEDENCE.get(cursor.peek().text) ?? -1) >= loosest;) {
    cursor.descend();
    const at = cursor.next();
    if (at.text === '?') {
      const yes = parseExpression(cursor);
      cursor.expect(':');
      left = { kind: 'select', at, condition: left, yes, no: parseExpression(cursor, level) };
    } else {
      // Only assignments group from the right.
      left = { kind: 'binary', at, left, right: parseExpression(cursor, level === ASSIGNMENT ? level : level + 1) };
    }
  }
  cursor.depth = depth;
  return left;
}

/** An expression that a comma ends, or a list in braces. */
export function parseItem(cursor: Cursor): Expression {
  if (!cursor.sees('{')) return parseExpression(cursor, ASSIGNMENT);
  const depth = cursor.descend();
  const list: Expression = { kind: 'list', at: cursor.next(), items: cursor.list('}', parseItem) };
  cursor.depth = depth;
  return list;
}

export function parseTypeName(cursor: Cursor): TypeName {
  const at = cursor.name();
  if (at.text === 'unsigned')
    return { at, name: cursor.peek().text.startsWith('int') ? `u${cursor.next().text}` : 'uint' };
  if (!cursor.accept('<')) return { at, name: at.text };
  const [argument, ...sizes] = cursor.list('>', () => cursor.next().text);
  return at.text === 'vector' || at.text === 'matrix'
    ? { at, name: argument + sizes.join('x') }
    : { at, name: at.text, argument };
}

export function parseSizes(cursor: Cursor): Sizes {
  const sizes: Sizes = [];
  const { depth } = cursor;
  while (cursor.accept('[')) {
    cursor.descend();
    sizes.push(cursor.sees(']') ? undefined : parseExpression(cursor));
    cursor.expect(']');
  }
  cursor.depth = depth;
  return sizes;
}

function parseUnary(cursor: Cursor): Expression {
  cursor.descend();
  const at = cursor.peek();
  if (PREFIXES.has(at.text)) return { kind: 'prefix', at: cursor.next(), operand: parseUnary(cursor) };
  if (at.text === '(' && startsCast(cursor)) {
    cursor.next();
    cursor.accept('const');
    const type = parseTypeName(cursor);
    const sizes = parseSizes(cursor);
    cursor.expect(')');
    return { kind: 'cast', at, type, sizes, operand: parseUnary(cursor) };
  }
  const operand = parsePostfix(cursor, parsePrimary(cursor));
  cursor.depth--;
  return operand;
}

function startsCast(cursor: Cursor): boolean {
  const { kind, text } = cursor.peek(1);
  if (text === 'const' || text === 'unsigned') return true;
  // These are types, but far more often the names of variables.
  if (text === 'vector' || text === 'matrix' || text === 'sampler') return false;
  return kind === 'name' && (cursor.sees(')', 2) || cursor.sees('[', 2)) && cursor.isType(text);
}

function parsePrimary(cursor: Cursor): Expression {
  if (cursor.accept('(')) {
    const inner = parseExpression(cursor);
    cursor.expect(')');
    return inner;
  }
  const { kind } = cursor.peek();
  if (kind !== 'name' && kind !== 'number') cursor.unexpected('a value');
  const at = cursor.next();
  return kind === 'name' && cursor.accept('(') ? { kind: 'call', at, args: cursor.list(')', parseItem) } : { kind, at };
}

function parsePostfix(cursor: Cursor, object: Expression): Expression {
  let at = cursor.peek();
  if (cursor.accept('.')) {
    at = cursor.name();
    object = cursor.accept('(')
      ? { kind: 'call', at, object, args: cursor.list(')', parseItem) }
      : { kind: 'member', at, object };
  } else if (cursor.accept('[')) {
    object = { kind: 'index', at, object, index: parseExpression(cursor) };
    cursor.expect(']');
  } else if (cursor.accept('++') || cursor.accept('--')) {
    object = { kind: 'postfix', at, operand: object };
  } else {
    return object;
  }
  const depth = cursor.descend();
  const whole = parsePostfix(cursor, object);
  cursor.depth = depth;
  return whole;
}
