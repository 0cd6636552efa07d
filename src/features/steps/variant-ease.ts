import { type Item, type Material, toSrgb } from '../../core/index.ts';
import type { Appearance } from './appearance.ts';

/**
 * An appearance with the plain colour and finish of the material that an item had, if a variant has replaced that.
 * One with textures can't be stood in for by numbers, and so changes at once.
 */
export function withOldVariant(appearance: Appearance, old: Material | undefined, item: Item): Appearance {
  if (!old || old === item.material || old.baseMap || old.surfaceMap || old.transmission) return appearance;
  const [color, emissive, metalness, roughness] = appearance.overrides;
  const { values } = item.placement.node;
  const tinted = [0, 1, 2].map((channel) => toSrgb(old.baseColor[channel]) * values.color[channel]);
  return {
    ...appearance,
    overrides: [
      color ?? [...tinted, 1],
      emissive,
      metalness ?? [values.metalness ?? old.metalness, 1],
      roughness ?? [values.roughness ?? old.roughness, 1],
    ],
  };
}
