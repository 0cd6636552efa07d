// The syntax tree. Each node's `at` is the token that names it: its operator, keyword or name.

import type { Token } from '../preprocess/tokens.ts';

export interface TypeName {
  at: Token;
  name: string;
  /** What stands between angle brackets, as in `Texture2D<float>`. */
  argument?: string;
}

export type Expression = { at: Token } & (
  | { kind: 'number' | 'name' }
  | { kind: 'prefix' | 'postfix'; operand: Expression }
  /** Assignments and the comma too. */
  | { kind: 'binary'; left: Expression; right: Expression }
  | { kind: 'select'; condition: Expression; yes: Expression; no: Expression }
  | { kind: 'cast'; type: TypeName; sizes: Sizes; operand: Expression }
  /** A function, a constructor, or a method of `object`. */
  | { kind: 'call'; args: Expression[]; object?: Expression }
  | { kind: 'member'; object: Expression }
  | { kind: 'index'; object: Expression; index: Expression }
  /** An initializer in braces. */
  | { kind: 'list'; items: Expression[] }
);

/** An array's lengths, outermost first. `[]` gives `undefined`. */
export type Sizes = (Expression | undefined)[];

/** A variable, parameter, field or typedef. */
export interface Declarator {
  at: Token;
  type: TypeName;
  modifiers: string[];
  sizes: Sizes;
  semantic?: string;
  value?: Expression;
}

export type Statement = { at: Token } & (
  | { kind: 'block'; body: Statement[] }
  | { kind: 'variables'; variables: Declarator[] }
  | { kind: 'expression'; value: Expression }
  | { kind: 'if'; condition: Expression; yes: Statement; no?: Statement }
  | Loop
  | { kind: 'switch'; value: Expression; body: Statement[] }
  /** `default` has no value. */
  | { kind: 'case'; value?: Expression }
  /** `return`, `break`, `continue` or `discard`. */
  | { kind: 'jump'; value?: Expression }
);

/** `for`, `while` or `do`. */
export interface Loop {
  at: Token;
  kind: 'loop';
  start?: Statement;
  condition?: Expression;
  step?: Expression;
  body: Statement;
}

export interface FunctionDeclaration extends Declarator {
  kind: 'function';
  parameters: Declarator[];
  /** With its braces, and parsed only if something calls it. A prototype has none. */
  body?: Token[];
}

export type Declaration =
  | FunctionDeclaration
  | (Declarator & { kind: 'variable' | 'typedef' })
  | { kind: 'struct'; at: Token; fields: Declarator[] };
