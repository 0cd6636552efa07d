import { fail } from '../error.ts';
import type { Token } from '../preprocess/tokens.ts';
import type { Declarator, Expression, Loop, Statement } from '../syntax/tree.ts';
import type { Context } from './context.ts';
import { convert } from './convert.ts';
import { initialValue, resolveType } from './declared-types.ts';
import { descend } from './expressions.ts';
import { staticValue } from './globals.ts';
import { counterOf, countTurns, limitLoop } from './loops.ts';
import { BOOL, INT, VOID } from './types.ts';
import { type Instruction, read, type Repeat } from './values.ts';

/** Every variable has a GLSL name of its own, so a block needs no braces. */
export function checkBlock(cx: Context, body: Statement[]): Instruction[] {
  cx.frame.scopes.push(new Map());
  const instructions = body.flatMap((statement) => {
    descend(cx, statement);
    const checked = checkStatement(cx, statement);
    cx.depth--;
    return checked;
  });
  cx.frame.scopes.pop();
  return instructions;
}

const test = (cx: Context, node: Expression) => convert(cx.check(node), BOOL, node.at);

function checkStatement(cx: Context, node: Statement): Instruction[] {
  const { at } = node;
  switch (node.kind) {
    case 'block':
      return checkBlock(cx, node.body);
    case 'variables':
      return node.variables.flatMap((variable) => declare(cx, variable));
    case 'expression': {
      const value = cx.check(node.value);
      return value.effects ? [{ kind: 'simple', at, value }] : [];
    }
    case 'if': {
      const condition = test(cx, node.condition);
      return [
        { kind: 'if', at, condition, yes: checkBlock(cx, [node.yes]), no: checkBlock(cx, node.no ? [node.no] : []) },
      ];
    }
    case 'loop':
      return checkLoop(cx, node);
    case 'switch':
      return checkSwitch(cx, at, node.value, node.body);
    case 'case':
      return fail(`"${at.text}" belongs directly in a switch`, at);
    case 'jump':
      return [checkJump(cx, at, node.value)];
  }
}

function declare(cx: Context, declarator: Declarator): Instruction[] {
  const { at, modifiers } = declarator;
  const scope = cx.frame.scopes.at(-1)!;
  const isConst = modifiers.includes('const');
  if (modifiers.includes('static') && !isConst) {
    // It is initialized once, where the function's locals can't be seen.
    const { frame } = cx;
    cx.frame = { ...frame, routine: cx.entry, scopes: [] };
    scope.set(at.text, staticValue(cx, declarator));
    cx.frame = frame;
    return [];
  }
  cx.frame.declaring = declarator;
  const value = declarator.value && initialValue(cx, declarator);
  cx.frame.declaring = undefined;
  if (value && (value.op === 'resource' || (isConst && value.op === 'literal'))) {
    scope.set(at.text, value);
    return [];
  }
  const type = value?.type ?? resolveType(cx, declarator.type, declarator.sizes);
  if (!type.count) fail(`A local ${type.name} is not supported`, at);
  const variable = cx.variable(at.text, type);
  if (isConst) variable.readonly = at.text;
  scope.set(at.text, read(variable));
  return [{ kind: 'declare', at, variable, value }];
}

function checkLoop(cx: Context, node: Loop): Instruction[] {
  const { at } = node;
  const { scopes, breakable, routine } = cx.frame;
  scopes.push(new Map());
  const start = node.start ? checkStatement(cx, node.start) : [];
  const outerTurns = routine.turns;
  routine.turns = 0;
  const condition = node.condition && test(cx, node.condition);
  const step = node.step && cx.check(node.step);

  const counter = counterOf(step);
  const writes = counter?.writes;
  breakable.push({ isLoop: true, exits: 0 });
  const body = checkBlock(cx, [node.body]);
  const canExit = breakable.pop()!.exits > 0;
  const inner = routine.turns;
  routine.turns = outerTurns;
  // A function that was checked earlier may change a global counter unseen.
  const isSteady = counter?.writes === writes && !cx.globals.some(({ variable }) => variable === counter);
  const turns = isSteady ? countTurns(start, condition, step) : undefined;
  // In HLSL a loop's counter outlives the loop.
  for (const [name, value] of scopes.pop()!)
    if (!scopes.some((scope) => scope.has(name))) scopes.at(-1)!.set(name, value);
  const loop: Repeat = {
    kind: 'loop',
    at,
    condition,
    step: step?.effects ? step : undefined,
    body,
    testsLast: at.text === 'do',
  };
  limitLoop(cx, loop, turns, inner, canExit);
  return [...start, loop];
}

function checkSwitch(cx: Context, at: Token, node: Expression, statements: Statement[]): Instruction[] {
  const value = convert(cx.check(node), INT, at);
  const seen = new Set<number | undefined>();
  if (statements[0]?.kind !== 'case') fail('A switch must start with a case', at);
  cx.frame.breakable.push({ isLoop: false, exits: 0 });
  cx.frame.scopes.push(new Map());
  const body = statements.flatMap((statement): Instruction[] => {
    if (statement.kind !== 'case') return checkStatement(cx, statement);
    const label = statement.value && convert(cx.check(statement.value), INT, statement.at);
    const isValid = statement.at.text === 'case' ? label?.op === 'literal' : !label;
    if (!isValid || seen.has(label?.number)) fail('Each case needs a constant of its own', statement.at);
    seen.add(label?.number);
    return [{ kind: 'simple', at: statement.at, keyword: statement.at.text, value: label }];
  });
  cx.frame.scopes.pop();
  cx.frame.breakable.pop();
  // GLSL wants a statement after the last label.
  return [{ kind: 'switch', at, value, body: [...body, { kind: 'simple', at, keyword: 'break' }] }];
}

function checkJump(cx: Context, at: Token, node?: Expression): Instruction {
  const keyword = at.text;
  const { breakable, routine } = cx.frame;
  let value;
  if (keyword === 'return') {
    if (!node !== (routine.result === VOID)) fail(`This function returns ${routine.result.name}`, at);
    value = node && convert(cx.check(node), routine.result, at);
    for (const each of breakable) each.exits++;
  } else if (keyword === 'discard') {
    if (cx.stage !== 'fragment') fail('discard works only in a fragment program', at);
    cx.discards = true;
  } else {
    const target =
      breakable.findLast(({ isLoop }) => isLoop || keyword === 'break') ?? fail(`"${keyword}" is outside any loop`, at);
    if (keyword === 'break') target.exits++;
  }
  return { kind: 'simple', at, keyword, value };
}
