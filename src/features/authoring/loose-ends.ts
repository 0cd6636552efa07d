import type { Effect } from '../../effect/effect.ts';
import { codeOf, hooks } from '../../effect/glsl.ts';
import { nearestNames } from '../../model/names.ts';
import { suppliedFor } from './dialects.ts';
import { idleWrites } from './idle-writes.ts';

/** Warnings of GLSL that compiles but never runs, or does nothing. `passes` names those that are switched off too. */
export function looseEnds(effect: Effect, passes: string[]): string[] {
  const { source, prefix } = codeOf(effect);
  const found = (pattern: RegExp) => [...new Set(Array.from(source.matchAll(pattern), (match) => match[1]))];
  const called = [...hooks, ...passes];
  const mentions = new Map<string, number>();
  for (const [word] of source.matchAll(/\w+/g)) mentions.set(word, (mentions.get(word) ?? 0) + 1);

  const functions = found(RegExp(`\\bvoid\\s+${prefix}(\\w+)\\s*\\(\\s*inout\\s+Surface\\s+\\w+\\s*\\)`, 'g'))
    .filter((name) => !called.includes(name) && mentions.get(prefix + name) === 1)
    .map(
      (name) =>
        `"${name}" never runs: it is not one of the hooks ${hooks.join(', ')}, and no <effect-pass> has that name.`,
    );
  const sections = found(/\bPASS_(\w+)/g)
    .filter((name) => !passes.includes(name))
    .map((name) => {
      if (name === 'normal') return 'PASS_normal is never defined. For the normal pass, write "#ifndef PASS".';
      const [nearest] = nearestNames(name, passes);
      return `PASS_${name} is never defined: no <effect-pass> has that name.${nearest ? ` Did you mean PASS_${nearest}?` : ''}`;
    });
  return [...functions, ...sections, ...idleWrites(codeOf(effect))];
}

/** Warnings of uniforms that nothing sets, and that their author may take for the scene's. */
export const unsupplied = (unset: string[]): string[] =>
  unset
    .filter(suppliedFor)
    .map(
      (name) =>
        `Nothing sets the uniform "${name}", so it is 0. Leave it out, and use the scene's ${suppliedFor(name)}.`,
    );
