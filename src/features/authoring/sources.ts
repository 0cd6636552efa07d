import type { Effect } from '../../effect/effect.ts';
import { withNeeds } from '../../effect/needs.ts';
import { loadFile } from '../../loaders/download.ts';
import { Library } from '../../scene/asset.ts';

/** In characters. A long hand-written shader has a fiftieth of this. */
export const LONGEST_SHADER = 500_000;

export const shaderFiles = new Library<{ text: string }>((url, signal, { credentials }) =>
  loadFile(
    url,
    signal,
    (bytes) => {
      const text = new TextDecoder().decode(bytes);
      if (text.includes('\0')) throw new Error('it is not GLSL text');
      if (/^\s*</.test(text)) throw new Error('it is a web page, not GLSL');
      return { text };
    },
    { credentials },
  ),
);

const effects = new Map<string, WeakRef<Effect>>();
const forgotten = new FinalizationRegistry<string>((shader) => effects.get(shader)?.deref() || effects.delete(shader));

/** Elements with the same GLSL share one effect, so that they compile once and are drawn together. */
export function effectFor(shader: string): Effect {
  let effect = effects.get(shader)?.deref();
  if (!effect) {
    effect = withNeeds({ shader, standIn: 'sphere' });
    effects.set(shader, new WeakRef(effect));
    forgotten.register(effect, shader);
  }
  return effect;
}
