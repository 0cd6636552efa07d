import type { Material } from '../model/model.ts';
import { hasAlpha } from '../model/picture-alpha.ts';
import { cached, idOf } from '../util/cached.ts';
import { type Coverage, extensionOf } from './extension.ts';
import type { Item } from './item.ts';

function withPictures(own: Material, texture?: ImageBitmap, normalMap?: ImageBitmap): Material {
  const material = { ...own };
  if (texture) {
    const isOpaque = own.alphaMode === 'OPAQUE';
    material.baseMap = { picture: texture };
    material.baseColor = [1, 1, 1, isOpaque ? 1 : own.baseColor[3]];
    material.ignoresVertexColors = true;
    if (isOpaque && hasAlpha(texture)) material.alphaMode = 'BLEND';
  }
  if (normalMap) Object.assign(material, { normalMap: { picture: normalMap }, normalScale: 1 });
  return material;
}

/** Gives each item its material: the part's own, as its element and then the effects in `dressers` change it. */
export function resolveMaterials(items: Item[], dressers: Coverage[]): void {
  for (const item of items) {
    const { node } = item.placement;
    const { texture, normalMap } = node.files;
    item.isTiled = !extensionOf(node.effect).lendsPictures || item.effects.includes(node);
    if (!item.isTiled) continue;
    item.texture = texture;
    item.normalMap = normalMap?.value;
  }
  for (const coverage of dressers) extensionOf(coverage.node.effect).dress?.(coverage);

  const made = new Map<string, Material>();
  for (const item of items) {
    const { material, normalMap } = item;
    const texture = item.texture?.value;
    if (!texture && !normalMap) continue;
    const key = `${idOf(material)} ${idOf(texture)} ${idOf(normalMap)}`;
    item.material = cached(made, key, () => withPictures(material, texture, normalMap));
  }
}
