import type REGL from 'regl';
import { idOf } from '../util/cached.ts';
import type { Painting, TextureMap } from '../model/model.ts';
import type { Gpu } from './gpu.ts';

const NEAREST = 9728;
const wraps: Record<number, REGL.TextureWrapModeType> = { 33071: 'clamp', 33648: 'mirror' };
const minFilters: Record<number, REGL.TextureMinFilterType> = {
  [NEAREST]: 'nearest',
  9729: 'linear',
  9984: 'nearest mipmap nearest',
  9985: 'linear mipmap nearest',
  9986: 'nearest mipmap linear',
};

/** `paint` fills a texture that has no image of its own. */
export function textureFor(
  gpu: Gpu,
  owner: object,
  map: TextureMap,
  isColor: boolean,
  paint: (texture: REGL.Texture2D, painting: Painting, isColor: boolean) => void,
): REGL.Texture2D {
  const { picture } = map;
  const sampling: REGL.Texture2DOptions & { anisotropic?: number } = {
    wrapS: wraps[map.wrapS!] ?? 'repeat',
    wrapT: wraps[map.wrapT!] ?? 'repeat',
    min: minFilters[map.minFilter!] ?? 'mipmap',
    mag: map.magFilter === NEAREST ? 'nearest' : 'linear',
    // Colours are then filtered in linear light.
    format: isColor ? 'srgba' : 'rgba',
  };
  return gpu.resources.get(owner, idOf(picture) + Object.values(sampling).join(), () => {
    if (sampling.min === 'mipmap' && sampling.mag === 'linear') sampling.anisotropic = 4;
    if (!('shader' in picture)) return gpu.regl.texture({ ...sampling, data: picture as unknown as HTMLImageElement });
    const texture = gpu.regl.texture({ ...sampling, radius: picture.size });
    paint(texture, picture, isColor);
    return texture;
  });
}
