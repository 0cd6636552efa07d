import type { Material, StoredImage } from '../model/model.ts';
import { cached, idOf } from '../util/cached.ts';
import type { Item } from './item.ts';
import type { Coverage } from './scene-effect.ts';

function withTextures(own: Material, texture?: StoredImage, normalMap?: StoredImage): Material {
  const material = { ...own };
  if (texture) {
    const isOpaque = own.alphaMode === 'OPAQUE';
    material.baseMap = { image: texture };
    material.baseColor = [1, 1, 1, isOpaque ? 1 : own.baseColor[3]];
    material.ignoresVertexColors = true;
    if (isOpaque && texture.hasAlpha) material.alphaMode = 'BLEND';
  }
  if (normalMap) Object.assign(material, { normalMap: { image: normalMap }, normalScale: 1 });
  return material;
}

/** Where glass is drawn as plain translucency, enough is left of it to show its tint. */
export const glassOpacity = ({ factor }: { factor: number }): number => 1 - 0.7 * factor;

/** Glass is that to all but `pbr`'s own pass for it, so whatever heeds translucency heeds glass. */
function asTranslucent(glass: Material): Material {
  const { transmission, alphaMode, baseColor, alphaCutoff } = glass;
  const opacity = glassOpacity(transmission!);
  return {
    ...glass,
    transmission: { ...transmission!, alphaMode },
    alphaMode: 'BLEND',
    alphaCutoff: alphaMode === 'MASK' ? alphaCutoff * opacity : 0,
    baseColor: baseColor.with(3, (alphaMode === 'OPAQUE' ? 1 : baseColor[3]) * opacity) as Material['baseColor'],
  };
}

/** Gives each item its material: the part's own, as its element and then the effects in `coverages` change it. */
export function resolveMaterials(items: Item[], coverages: Coverage[]): void {
  for (const item of items) {
    const { texture, normalMap } = item.placement.node.files;
    item.texture = texture;
    item.normalMap = normalMap?.value;
  }
  for (const coverage of coverages) coverage.node.effect!.overrideMaterials?.(coverage);

  const made = new Map<string, Material>();
  for (const item of items) {
    const { material, normalMap, placement } = item;
    const texture = item.texture?.value;
    const player = material.animated && placement.player;
    if (!texture && !normalMap && !material.transmission && !player) continue;
    const key = `${idOf(material)} ${idOf(texture)} ${idOf(normalMap)} ${idOf(player)}`;
    item.material = cached(made, key, () => {
      // Each element plays its own clip. A list of its own keeps its parts out of the others' draws.
      const animated = player && [...material.animated!];
      const current = () => {
        const own = withTextures(player ? { ...player.materialOf(material), animated } : material, texture, normalMap);
        return own.transmission ? asTranslucent(own) : own;
      };
      const resolved = current();
      if (player) placement.animatedMaterials.set(resolved, current);
      return resolved;
    });
  }
}
