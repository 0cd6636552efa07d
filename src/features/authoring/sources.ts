import {
  AssetCache,
  type BuiltInEffect,
  codeOf,
  type Effect,
  hasHook,
  LoadError,
  loadFile,
  withNeeds,
} from '../../core/index.ts';
import type { Passes } from './pass-state.ts';
import { smoothNormals } from './smooth-normals.ts';

export const shaderFiles = new AssetCache<{ text: string }>((url, signal, { credentials }) =>
  loadFile(
    url,
    signal,
    (bytes) => {
      const text = new TextDecoder().decode(bytes);
      if (text.includes('\0')) throw new LoadError('it is not GLSL text');
      if (/^\s*</.test(text)) throw new LoadError('it is a web page, not GLSL');
      return { text };
    },
    { credentials },
  ),
);

/** Infers from the GLSL what `defineEffect()` would take as options. */
function createEffect(shader: string, { passes, normalPass }: Passes): Effect {
  const effect: BuiltInEffect = withNeeds({ shader, normalPass });
  if (!passes?.some(({ screen }) => screen)) effect.standIn = 'sphere';
  if (hasHook(effect, 'vertex')) effect.reach = ({ reach }) => reach;
  if (effect.reach && /\.\s*normal\b/.test(codeOf(effect).source)) {
    effect.overrideMaterials = ({ covered }) => covered.forEach((item) => (item.normalsFor = smoothNormals));
  }
  const readsLayer = /\blayerDepth\b/.test(codeOf(effect).source) ? () => true : undefined;
  effect.passes = passes?.map((pass) => ({ ...pass, readsLayer }));
  return effect;
}

const effects = new Map<string, WeakRef<Effect>>();
const forgotten = new FinalizationRegistry<string>((key) => effects.get(key)?.deref() || effects.delete(key));

/** Elements with the same GLSL and passes share one effect, so that they compile once and are drawn together. */
export function effectFor(shader: string, passes: Passes): Effect {
  const key = JSON.stringify(passes) + shader;
  let effect = effects.get(key)?.deref();
  if (!effect) {
    effect = createEffect(shader, passes);
    effects.set(key, new WeakRef(effect));
    forgotten.register(effect, key);
  }
  return effect;
}
