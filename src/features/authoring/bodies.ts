import type { EffectCode } from '../../core/index.ts';

/** Where the body of a function starts, and its text. */
export function bodyOf({ source, prefix }: EffectCode, name?: string): [at: number, text: string] {
  const head = RegExp(`\\bvoid\\s+${prefix}${name}\\s*\\([^)]*\\)\\s*{`).exec(source);
  if (!head) return [0, ''];
  const start = head.index + head[0].length;
  let depth = 1;
  const end = [...source.slice(start).matchAll(/[{}]/g)].find(([brace]) => !(depth += brace === '{' ? 1 : -1));
  return [start, source.slice(start, start + (end?.index ?? 0))];
}
