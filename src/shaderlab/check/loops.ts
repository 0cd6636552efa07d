// A shader that never ends hangs the GPU for every page. So a loop that is known to be too long is refused, and one
// whose length isn't known draws on a budget of turns.

import { fail } from '../error.ts';
import { LIMITS } from '../limits.ts';
import type { Context } from './context.ts';
import { BOOL, INT } from './types.ts';
import { type Instruction, literal, make, read, type Repeat, type Value, type Variable } from './values.ts';

/** The variable under any conversions. */
function variableIn(value: Value): Variable | undefined {
  return value.op === 'construct' && value.args.length === 1 ? variableIn(value.args[0]) : value.variable;
}

export const counterOf = (step: Value | undefined): Variable | undefined => step?.args[0]?.variable;

/** The turns of a loop like `for (i = 0; i < 8; i++)`, if its body leaves the counter alone. */
export function countTurns(start: Instruction[], condition?: Value, step?: Value): number | undefined {
  if (!condition || condition.number) return Infinity;
  const counter = counterOf(step);
  if (!counter || condition.op !== 'infix' || variableIn(condition.args[0]) !== counter) return;
  const [first] = start.flatMap((line) => {
    if (line.kind === 'declare' && line.variable === counter) return line.value ?? [];
    return line.kind === 'simple' && line.value?.text === '=' && counterOf(line.value) === counter
      ? line.value.args[1]
      : [];
  });
  const size = step!.args[1]?.number ?? NaN;
  const stride = { '++': 1, '--': -1, '+=': size, '-=': -size }[step!.text] ?? NaN;
  const direction = { '<': 1, '<=': 1, '>': -1, '>=': -1 }[condition.text] ?? NaN;
  const turns = ((condition.args[1].number ?? NaN) - (first?.number ?? NaN)) / stride;
  // An unsigned counter that goes down may wrap round, and a float may be too large to change.
  const mayStick =
    (counter.type.name === 'uint' && stride < 0) || Math.abs(first?.number ?? 0) > 2 ** 22 * Math.abs(stride);
  if (!(stride * direction > 0) || Number.isNaN(turns) || mayStick) return;
  return Math.max(0, condition.text.length > 1 ? Math.floor(turns) + 1 : Math.ceil(turns));
}

/** Counts a loop against the limit. `inner` is the turns of the loops inside one of its own. */
export function limitLoop(cx: Context, loop: Repeat, turns: number | undefined, inner: number, canExit: boolean): void {
  const each = Math.max(inner, 1);
  if (turns !== undefined && turns * each <= LIMITS.loopTurns) {
    cx.frame.routine.turns += turns * each;
    cx.unguarded.push(loop);
  } else if (turns === undefined || canExit) {
    guard(cx, loop, Math.min(each, LIMITS.loopTurns));
  } else if (turns === Infinity) {
    fail('This loop never ends', loop.at);
  } else {
    fail(`This loop takes ${turns * each} turns, and the limit is ${LIMITS.loopTurns}`, loop.at);
  }
}

/** Makes each turn of a loop take `cost` from the budget, and ends the loop once that is spent. */
export function guard(cx: Context, loop: Repeat, cost: number): void {
  if (!cx.turnsLeft) {
    cx.turnsLeft = cx.variable('turnsLeft', INT);
    cx.globals.push({ variable: cx.turnsLeft });
  }
  const spend = make('infix', INT, '-=', [read(cx.turnsLeft), literal(INT, cost)], true);
  const hasMore = make('infix', BOOL, '>=', [spend, literal(INT, 0)]);
  loop.condition = loop.condition ? make('infix', BOOL, '&&', [loop.condition, hasMore]) : hasMore;
}
