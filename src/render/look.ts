import { idOf } from '../util/cached.ts';
import type { Coat } from '../effect/effect.ts';
import type { MaterialProps } from '../gl/commands.ts';
import type { Gpu } from '../gl/gpu.ts';
import { mapNames } from '../gl/interface.ts';
import { textureFor } from '../gl/textures.ts';
import type { Material, Picture, TextureMap } from '../model/model.ts';
import type { Item } from '../scene/items.ts';
import { paintTexture } from './paint.ts';
import { INVISIBLE } from './plan.ts';

// An item's material, once its element and its effects have put their own pictures on it.

interface Overrides {
  texture?: Picture;
  normalMap?: Picture;
  coat?: Coat;
  /** A picture that scrolls must repeat, whatever its sampler says. */
  repeats: boolean;
}

function overridesOf({ part, effects, texture, normalMap }: Item): Overrides {
  const coater = effects.find(({ coat }) => coat);
  const isBare = !texture && !part.material.baseMap && !part.material.emissiveMap;
  return {
    texture: texture?.value,
    normalMap,
    coat: isBare ? coater?.coat : undefined,
    repeats: !!coater,
  };
}

export function lookKey(item: Item): string {
  const { texture, normalMap, coat, repeats } = overridesOf(item);
  return `${idOf(item.part.material)} ${idOf(texture)} ${idOf(normalMap)} ${idOf(coat)} ${repeats}`;
}

/** Whether it has more than a base colour and its map, only that map, or none. */
export function mapsOn(item: Item): 'many' | 'base' | undefined {
  const { texture, normalMap, coat } = overridesOf(item);
  const { material } = item.part;
  if (normalMap || coat || material.glossColor || mapNames.some((name, at) => at && material[name])) return 'many';
  return texture || material.baseMap ? 'base' : undefined;
}

export interface Look extends MaterialProps {
  /** Whether its element's picture takes the place of the model's own colours. */
  covered: boolean;
}

/** `hold` keeps an owner's GPU objects alive for as long as the draw list. */
export function createLook(gpu: Gpu, item: Item, hold: (owner: object) => object): Look {
  const { texture, normalMap, coat, repeats } = overridesOf(item);
  const own = item.part.material;
  const material: Material = { ...own, roughness: coat?.roughness ?? own.roughness };
  const base = texture ?? coat?.baseMap;
  const bumps = normalMap ?? (own.normalMap ? undefined : coat?.normalMap);
  const transform = coat && item.part.geometry.wrapped ? [2, 0, 0, 1, 0, 0] : undefined;
  if (base) Object.assign(material, { baseMap: { picture: base, transform }, baseColor: [1, 1, 1, own.baseColor[3]] });
  if (bumps)
    Object.assign(material, {
      normalMap: { picture: bumps, transform: normalMap ? undefined : transform },
      normalScale: 1,
    });

  const cutoffs = { OPAQUE: item.hasHoles ? INVISIBLE : -1, MASK: material.alphaCutoff, BLEND: INVISIBLE };
  if (own.alphaMode === 'OPAQUE') material.baseColor = [...material.baseColor.slice(0, 3), 1] as Material['baseColor'];
  const numbers = [
    ...material.baseColor,
    ...material.emissive,
    cutoffs[own.alphaMode],
    coat?.metalness ?? material.metalness,
    material.roughness,
    material.normalScale,
    material.occlusionStrength,
    ...(material.glossColor ?? [0, 0, 0]),
    +!!material.glossColor,
    coat?.selfLit ?? 0,
    0,
    0,
    0,
  ];

  const look = { covered: !!base } as Look;
  for (const name of mapNames) {
    let map: TextureMap | undefined = material[name];
    const [a, b, c, d, e, f] = map?.transform ?? [1, 0, 0, 1, 0, 0];
    numbers.push(a, c, e, map?.uvSet ?? 0, b, d, f, +!!map);
    const owner = map && hold(map === own[name] ? item.placement.layout.model : map.picture);
    if (map && repeats) map = { ...map, wrapS: undefined, wrapT: undefined };
    const isColor = name === 'baseMap' || name === 'emissiveMap' || (name === 'surfaceMap' && !!material.glossColor);
    look[name] = map ? textureFor(gpu, owner!, map, isColor, (...job) => paintTexture(gpu, ...job)) : gpu.blank;
  }
  look.material = Float32Array.from(numbers);
  return look;
}
