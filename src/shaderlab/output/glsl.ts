// Writes the typed tree as GLSL, one statement to a line, so that each line has one place in the source.

import type { Context } from '../check/context.ts';
import type { Interface } from '../check/entry.ts';
import type { Instruction, Routine, Value, Variable } from '../check/values.ts';
import type { Position } from '../error.ts';
import type { Stage } from '../program.ts';

const LARGEST_FLOAT = 3.4028234e38;

function printLiteral({ type: { name }, number = 0 }: Value): string {
  if (name === 'bool') return `${!!number}`;
  if (name === 'uint') return `${number}u`;
  // As a literal, the lowest int is the negation of a number that is too large.
  if (name === 'int' && number === -(2 ** 31)) return 'int(2147483648u)';
  let text = `${Math.min(Math.abs(number), LARGEST_FLOAT)}`;
  if (name === 'float' && !/[.e]/.test(text)) text += '.0';
  return number < 0 ? `(-${text})` : text;
}

/** `bare` leaves off the outer brackets, where nothing could bind tighter. */
function print(value: Value, bare = false): string {
  const { op, text, args } = value;
  const bracket = (inner: string) => (bare && text !== ',' ? inner : `(${inner})`);
  switch (op) {
    case 'literal':
      return printLiteral(value);
    case 'variable':
      return value.variable!.glsl;
    case 'member':
      return `${print(args[0])}.${text}`;
    case 'index':
      return `${print(args[0])}[${print(args[1], true)}]`;
    case 'prefix':
      return bracket(text + print(args[0]));
    case 'postfix':
      return bracket(print(args[0]) + text);
    case 'infix':
      return bracket(args.map((arg, index) => print(arg, text === '=' && index > 0)).join(` ${text} `));
    case 'select':
      return bracket(`${print(args[0])} ? ${print(args[1])} : ${print(args[2])}`);
    default:
      return `${op === 'call' ? text : value.type.glsl}(${args.map((arg) => print(arg, true)).join(', ')})`;
  }
}

/** A sequence's steps. WebGL allows no void call or array in a sequence, so they become statements where they can. */
const stepsOf = (value: Value): Value[] =>
  value.op === 'infix' && value.text === ',' ? value.args.flatMap(stepsOf) : [value];

const declare = ({ type, glsl }: Pick<Variable, 'type' | 'glsl'>) => `${type.glsl} ${glsl}`;

class Writer {
  text: string[] = [];
  lines: (Position | undefined)[] = [];

  line(text: string, at?: Position): void {
    this.text.push(text);
    this.lines.push(at && { file: at.file, line: at.line });
  }

  routine({ at, result, glsl, parameters, temporaries, body }: Routine): void {
    const list = parameters.map(({ direction, variable }) => `${direction} ${declare(variable)}`.trim());
    this.line(`${result.glsl} ${glsl}(${list.join(', ')}) {`, at);
    for (const variable of temporaries) this.line(`${declare(variable)};`, at);
    this.block(body, '}', at);
  }

  block(body: Instruction[], close: string, at: Position): void {
    for (const instruction of body) this.instruction(instruction);
    this.line(close, at);
  }

  /** Writes all but the last step of a value, and gives the text of that. */
  lead(value: Value, at: Position): string {
    const steps = stepsOf(value).map((step) => print(step, true));
    for (const step of steps.slice(0, -1)) this.line(`${step};`, at);
    return steps.at(-1)!;
  }

  instruction(node: Instruction): void {
    const { at } = node;
    switch (node.kind) {
      case 'declare':
        return this.line(`${declare(node.variable)}${node.value ? ` = ${this.lead(node.value, at)}` : ''};`, at);
      case 'simple': {
        const { keyword = '', value } = node;
        const end = keyword === 'case' || keyword === 'default' ? ':' : ';';
        return this.line(`${keyword} ${value ? this.lead(value, at) : ''}`.trim() + end, at);
      }
      case 'if':
        this.line(`if (${this.lead(node.condition, at)}) {`, at);
        this.block(node.yes, node.no.length ? '} else {' : '}', at);
        if (node.no.length) this.block(node.no, '}', at);
        return;
      case 'switch':
        this.line(`switch (${this.lead(node.value, at)}) {`, at);
        return this.block(node.body, '}', at);
      case 'loop': {
        const condition = node.condition ? print(node.condition, true) : 'true';
        this.line(node.testsLast ? 'do {' : `for (; ${condition}; ${node.step ? print(node.step, true) : ''}) {`, at);
        return this.block(node.body, node.testsLast ? `} while (${condition});` : '}', at);
      }
    }
  }
}

export function writeStage(cx: Context, { inputs, varyings, writesDepth }: Interface): Stage {
  const out = new Writer();
  for (const input of inputs) out.line(`vec4 sl_in_${input};`);
  if (writesDepth) out.line('float sl_depth;');
  if (cx.emits) out.line('vec3 sl_emission = vec3(0);');
  for (const varying of varyings) {
    out.line(`${varying.flat ? 'flat ' : ''}${cx.stage === 'vertex' ? 'out' : 'in'} ${declare(varying)};`);
  }
  for (const { glsl, fields } of cx.structs) out.line(`struct ${glsl} { ${fields.map(declare).join('; ')}; };`);
  for (const { variable, value, at } of cx.globals) {
    out.line(value ? `const ${declare(variable)} = ${print(value, true)};` : `${declare(variable)};`, at);
  }
  for (const { source } of cx.helpers.values()) out.line(source);
  for (const routine of cx.routines) out.routine(routine);
  return {
    glsl: `${out.text.join('\n')}\n`,
    lines: out.lines,
    uniforms: Array.from(cx.uniforms.values(), ({ uniform }) => uniform),
    reads: [...cx.reads.values()],
    inputs: [...inputs],
    hooks: [...cx.hooks],
    varyings: varyings.length,
    writesDepth,
    discards: cx.discards,
    emits: cx.emits,
  };
}
