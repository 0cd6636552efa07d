import { codeOf, type Effect, hooks, nearestNames } from '../../core/index.ts';
import { suppliedFor } from './dialects.ts';
import { idleWrites } from './idle-writes.ts';
import { lineAt } from './uniform-types.ts';

/** A name that starts with this many of a hook's letters is taken for a misspelling of it. */
const SHARED_LETTERS = 3;

/** Warnings of functions that look like hooks or passes, but that nothing calls. */
export function uncalledFunctions(effect: Effect, passes: string[]): string[] {
  const code = codeOf(effect);
  const { source, prefix } = code;
  const called = [...hooks, ...passes];
  const mentions = new Map<string, number>();
  for (const [word] of source.matchAll(/\w+/g)) mentions.set(word, (mentions.get(word) ?? 0) + 1);

  const heads = source.matchAll(
    RegExp(`\\b(\\w+)\\s+${prefix}(\\w+)\\s*\\(\\s*(?:\\w+\\s+)?Surface\\s+\\w+\\s*\\)`, 'g'),
  );
  return [...heads].flatMap(({ 1: returned, 2: name, index }) => {
    if (called.includes(name) || mentions.get(prefix + name) !== 1) return [];
    const [nearest] = nearestNames(name, called);
    const isSlip = nearest.slice(0, SHARED_LETTERS).toLowerCase() === name.slice(0, SHARED_LETTERS).toLowerCase();
    // A helper that returns something may be one of a library's, and is harmless.
    if (returned !== 'void' && !/^colour$/i.test(name) && !hooks.includes(name.toLowerCase())) return [];
    const advice = isSlip ? ` Did you mean "${nearest}"?` : '';
    return `"${name}" never runs, at line ${lineAt(code, index)}: it is not one of the hooks ${hooks.join(', ')}, and no pass has that name.${advice}`;
  });
}

/** Warnings of GLSL that compiles but never runs, or does nothing. `passes` names those that are switched off too. */
export function looseEnds(effect: Effect, passes: string[]): string[] {
  const sections = [...new Set(codeOf(effect).source.match(/(?<=\bPASS_)\w+/g))]
    .filter((name) => !passes.includes(name))
    .map((name) => {
      if (name === 'normal') return 'PASS_normal is never defined. For the normal pass, write "#ifndef PASS".';
      const [nearest] = nearestNames(name, passes);
      return `PASS_${name} is never defined: no <effect-pass> has that name.${nearest ? ` Did you mean PASS_${nearest}?` : ''}`;
    });
  return [...uncalledFunctions(effect, passes), ...sections, ...idleWrites(codeOf(effect))];
}

/** Warnings of uniforms that nothing sets, and that their author may take for the scene's. */
export const unsupplied = (unset: string[]): string[] =>
  unset
    .filter(suppliedFor)
    .map(
      (name) =>
        `Nothing sets the uniform "${name}", so it is 0. Leave it out, and use the scene's ${suppliedFor(name)}.`,
    );
