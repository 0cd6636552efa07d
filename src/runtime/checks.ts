import type { Effect } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import { Output } from '../gl/interface.ts';
import { shaderErrors } from '../render/draw-list.ts';
import { effectsIn, meshShaders, type Recipe, screenShaders } from '../render/program-source.ts';
import type { LiveScene } from './live-scene.ts';

/** The compiler's first complaint, in the author's own names and line numbers. */
function explain(log: string, effect: Effect): string {
  const [, file, line, complaint] = /(\d+):(\d+): ?(.*)/.exec(log) ?? ['', '', '', log];
  const place = file === '1' ? ` at line ${line}` : '';
  return `The shader does not compile${place}: ${complaint.replaceAll(codeOf(effect).prefix, '').trim()}`;
}

/** Compiles each of a failed program's effects alone, to find which are to blame. Returns whether any is. */
function blame({ list }: LiveScene, recipe: Recipe): boolean {
  const { programs } = list!.gpu;
  const { effects, pass, defines } = recipe;
  return effectsIn(recipe).reduce((found, effect) => {
    const alone = {
      effects: effects.includes(effect) ? [effect] : [],
      pass: pass?.effect === effect ? pass : undefined,
      defines,
    };
    const log = programs.errors(list!.useProgram(alone, defines.length ? meshShaders : screenShaders));
    if (log) shaderErrors.set(effect, explain(log, effect));
    return found || !!log;
  }, false);
}

function checkOrder({ list }: LiveScene): void {
  if (list!.items.some(({ placement }) => placement.node.files.src?.state === 'loading')) return;
  const [first] = list!.steps;
  const { owner } = first ?? {};
  if (first?.pass.depthTest === 'greater' && list!.items.length > owner!.endItem) {
    owner!.host.warn('nothing before it can hide it. Elements draw in order, so it belongs after the walls.');
  }
}

/** Reports what is wrong with a new draw list. Returns false if it must be built again without a broken effect. */
export function checkList(scene: LiveScene): boolean {
  const { programs, gpu, steps } = scene.list!;
  const used = new Set(
    steps.filter(({ only }) => only !== Output.id).flatMap(({ draws }) => draws.map(({ programKey }) => programKey)),
  );
  for (const [program, recipe] of Array.from(programs)) {
    // One that only the pointer needs, or a model on its way, is not waited for.
    const log = used.has(program.key) && gpu.programs.errors(program);
    if (!log) continue;
    if (blame(scene, recipe)) {
      scene.restructure();
      return false;
    }
    scene.host.fail(`The effects do not compile together: ${log}`);
  }
  for (const { effect, host } of scene.nodes) {
    const error = effect && shaderErrors.get(effect);
    if (error) host.fail(error);
  }
  checkOrder(scene);
  return true;
}
