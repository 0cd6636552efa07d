import presets from '../../shaders/presets.glsl?raw';
import type { Material, TextureImage, TextureMap } from '../model/model.ts';
import type { Coverage } from './scene-effect.ts';
import type { Item } from './item.ts';
import { cached, idOf } from '../util/cached.ts';

/** Textures and finish for a mesh that has no texture at all. */
interface Preset extends Pick<Material, 'roughness' | 'selfLit'> {
  base: TextureImage;
  bumps: TextureImage;
}

/** `variant` is that of `paint()` in presets.glsl, which also takes the size for granted. */
const tile = (variant: number) => ({ shader: presets, variant, size: 512 });

const PRESETS: Record<string, Preset> = {
  lava: { base: tile(0), bumps: tile(2), roughness: 0.85, selfLit: 1 },
  water: { base: tile(1), bumps: tile(3), roughness: 0.15 },
};

const isMap = (value: unknown): value is TextureMap => !!(value as TextureMap | undefined)?.image;

/** A texture that scrolls must repeat, whatever its sampler says. */
const repeating = (material: Material) =>
  Object.fromEntries(
    Object.entries(material).map(([name, it]) => [
      name,
      isMap(it) ? { ...it, wrapS: undefined, wrapT: undefined } : it,
    ]),
  ) as Material;

function withPreset({ material, part }: Item, { base, bumps, roughness, selfLit }: Preset): Material {
  // A shape whose u goes all the way round is about twice as wide as high, so it gets two tiles.
  const transform = part.geometry.wrapped ? [2, 0, 0, 1, 0, 0] : undefined;
  return {
    ...repeating(material),
    ...(!material.normalMap && { normalMap: { image: bumps, transform }, normalScale: 1 }),
    baseMap: { image: base, transform },
    baseColor: [1, 1, 1, material.baseColor[3]],
    ignoresVertexColors: true,
    metalness: 0,
    roughness,
    selfLit,
  };
}

/** Puts a flow's `texture` on all that it covers, and its preset on what has no texture at all. */
export function overrideFlowMaterials({ node, all, covered }: Coverage): void {
  for (const item of all) {
    // A flow's textures and tiling are for what it covers, and not for the rest of its own mesh.
    const owner = item.placement.node;
    if (!item.isTiled || owner.effect !== node.effect || item.effects.includes(owner)) continue;
    item.isTiled = false;
    item.texture = item.normalMap = undefined;
  }
  const made = new Map<string, Material>();
  for (const item of covered) {
    // Of nested flows, the innermost decides.
    const flows = item.effects.filter(({ effect }) => effect === node.effect);
    if (flows[0] !== node) continue;
    const { material, part } = item;
    item.texture = flows.find(({ files }) => files.texture)?.files.texture ?? item.texture;
    const isBare = !item.texture && !material.baseMap && !material.emissiveMap;
    item.material = cached(made, `${idOf(material)} ${isBare} ${part.geometry.wrapped}`, () =>
      isBare ? withPreset(item, PRESETS[node.values.preset]) : repeating(material),
    );
  }
}
