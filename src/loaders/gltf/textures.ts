import { mat2d } from 'gl-matrix';
import { uvMatrix } from '../../model/animated-material.ts';
import type { PendingImage, TextureMap } from '../../model/model.ts';
import { memoize } from '../../util/cached.ts';
import { LoadError } from '../errors.ts';
import { at, checkFinite } from './flaws.ts';
import type { Json, TextureInfo } from './json.ts';
import type { ImageSource } from './plan.ts';

/** How a primitive's UVs are stored in its geometry. */
export interface UvLayout {
  /** Which of the file's sets become `uv0` and `uv1`. */
  sets: number[];
  /** For each, the transform that is applied to the vertices, and so taken out of the maps. */
  baked: (number[] | undefined)[];
}

export const transformOf = (info: TextureInfo) => info.extensions?.KHR_texture_transform;
export const uvSetOf = (info: TextureInfo) => transformOf(info)?.texCoord ?? info.texCoord ?? 0;

const WRAPS = [33071, 33648, 10497];
const FILTERS = [9728, 9729];
const MIPMAP_FILTERS = [...FILTERS, 9984, 9985, 9986, 9987];
const oneOf = (allowed: number[], value?: number) => allowed.find((each) => each === value);

/** As `uvMatrix` takes them. */
export function transformValues(info: TextureInfo): number[] {
  const { offset: [x, y] = [0, 0], rotation = 0, scale: [u, v] = [1, 1] } = transformOf(info) ?? {};
  return [x, y, rotation, u, v];
}

/** Gives a reader of maps, which adds the images that they need to `images`. */
export function mapReader(json: Json, images: ImageSource[][]): (info: TextureInfo, uvs: UvLayout) => TextureMap {
  const pending = new Map<string, PendingImage>();
  const sourceAt = (index: number | undefined, isKtx2 = false): ImageSource[] => {
    const { uri, bufferView } = at(json.images, index, 'image');
    return [{ place: bufferView === undefined && uri ? uri : at(json.bufferViews, bufferView, 'buffer view'), isKtx2 }];
  };
  const imageOf = memoize(({ source, extensions = {} }: NonNullable<Json['textures']>[number]) => {
    const { EXT_texture_avif: avif, EXT_texture_webp: webp, KHR_texture_basisu: ktx2 } = extensions;
    // KTX2 comes first, since it stays compressed on the GPU.
    const offered = [ktx2?.source, avif?.source, webp?.source, source];
    const key = offered.join();
    if (!pending.has(key)) {
      const sources = offered.flatMap((index, rank) => (index === undefined ? [] : sourceAt(index, rank === 0)));
      if (!sources.length) throw new LoadError('it has no image in a supported format');
      pending.set(key, { pending: images.push(sources) - 1 });
    }
    return pending.get(key)!;
  });

  return (info, { sets, baked }) => {
    const texture = at(json.textures, info.index, 'texture');
    const sampler = json.samplers?.[texture.sampler!];
    const uvSet = sets.indexOf(uvSetOf(info));
    if (uvSet < 0) throw new LoadError('its material already reads two other UV sets');
    const [own, applied] = [transformOf(info), baked[uvSet]];
    const transform = (own || applied) && uvMatrix(transformValues(info));
    if (applied) mat2d.multiply(transform!, transform!, mat2d.invert([], applied)!);
    return {
      uvSet,
      transform: transform && checkFinite(transform, 'its transform'),
      wrapS: oneOf(WRAPS, sampler?.wrapS),
      wrapT: oneOf(WRAPS, sampler?.wrapT),
      minFilter: oneOf(MIPMAP_FILTERS, sampler?.minFilter),
      magFilter: oneOf(FILTERS, sampler?.magFilter),
      image: imageOf(texture),
    };
  };
}
