import { codeOf, samplerCount } from '../effect/glsl.ts';
import type { BuiltInEffect } from '../render/built-in-effect.ts';
import type { DrawList } from '../render/draw-list.ts';
import { effectsIn, type ProgramKey } from '../render/program-key.ts';
import { failureOf, shaderErrors } from '../scene/failures.ts';
import type { Reporter } from '../scene/node.ts';
import type { Scene } from '../scene/scene.ts';

/** The compiler's first complaint, in the author's own names and line numbers. */
export function explain(log: string, effect: BuiltInEffect): string {
  if (effect.explain) return effect.explain(log);
  const [, file, line, complaint] = /(\d+):(\d+): ?(.*)/.exec(log) ?? ['', '', '', log];
  const place = file === '1' ? ` at line ${line}` : '';
  return `The shader does not compile${place}: ${complaint.replaceAll(codeOf(effect).prefix, '').trim()}`;
}

/** Drivers word it in many ways, but none gives a line for it, as it is the linker that counts. */
const isOutOfSamplers = (log: string) => /sampler|texture/i.test(log) && !/\d:\d/.test(log);

/** Leaves out the element that has the most textures in a program with too many. Returns whether there is one. */
function leaveOutTextures(programKey: ProgramKey): boolean {
  const effects = effectsIn(programKey);
  const [node] = programKey
    .nodes!.filter(({ effect }) => effects.includes(effect!) && samplerCount(effect!))
    .reverse()
    .sort((a, b) => samplerCount(b.effect!) - samplerCount(a.effect!));
  if (node)
    node.failure = 'The effect is left out: with it, a part needs more textures at once than this GPU can read.';
  return !!node;
}

/** Compiles each of a failed program's effects alone, to find which are to blame. Returns whether any is. */
function blame({ refs }: DrawList, programKey: ProgramKey): boolean {
  const { effects, pass, modules } = programKey;
  return effectsIn(programKey).reduce((found, effect) => {
    const { errors } = refs.programFor({
      ...programKey,
      effects: effects.filter(([other]) => other === effect).slice(0, 1),
      pass: pass?.effect === effect ? pass : undefined,
      modules: modules?.filter((module) => (module.effect ?? effect) === effect),
    });
    // An effect's textures may be too many for one material, and fit beside another's.
    if (!errors || (isOutOfSamplers(errors) && samplerCount(effect))) return found;
    shaderErrors.set(effect, explain(errors, effect));
    return true;
  }, false);
}

/** An x-ray that comes before everything else has nothing to be hidden by. */
function checkOrder({ items, nodes }: Scene): void {
  if (nodes.some(({ files, isShown }) => isShown && files.src?.state === 'loading')) return;
  const [first] = items;
  const owner = first?.stack.groups.find(({ effect }) =>
    effect!.passes?.some(({ before, depthTest }) => before && depthTest === 'greater'),
  );
  if (
    owner &&
    // A wall may only be switched off.
    nodes.slice(0, owner.index).every(({ isShown }) => isShown) &&
    items.length > owner.endItem &&
    items.slice(0, owner.endItem).every(({ effects }) => effects.includes(owner))
  ) {
    owner.host.warn('nothing before it can hide it. Elements draw in order, so it belongs after the walls.');
  }
}

/** Reports what is wrong with a new draw list. Returns false if it must be built again without a broken effect. */
export function checkList(scene: Scene, list: DrawList, host: Reporter): boolean {
  for (const program of list.programs) {
    const programKey = list.refs.programKeys.get(program);
    if (!programKey || !program.errors) continue;
    if (blame(list, programKey) || (isOutOfSamplers(program.errors) && leaveOutTextures(programKey))) return false;
    host.fail(`The effects do not compile together: ${program.errors}`);
  }
  for (const node of scene.nodes) {
    const failure = failureOf(node);
    if (failure) node.host.fail(failure);
  }
  checkOrder(scene);
  return true;
}
