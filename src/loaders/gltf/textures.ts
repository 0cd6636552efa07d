import type { GLTF } from '@gltf-transform/core';
import type { TextureMap } from '../../model/model.ts';
import type { Bytes } from '../download.ts';
import { decodePicture } from '../load-picture.ts';
import type { Source } from '../source.ts';
import { at, extension, type Json } from './container.ts';
import { checkFinite, once } from './numbers.ts';

interface Transform {
  offset?: number[];
  rotation?: number;
  scale?: number[];
  texCoord?: number;
}

export type TextureLoader = (info: GLTF.ITextureInfo | undefined, uvSets: number[]) => Promise<TextureMap | undefined>;

const transformOf = (info: GLTF.ITextureInfo) => extension<Transform>(info, 'KHR_texture_transform');
export const uvSetOf = (info: GLTF.ITextureInfo) => transformOf(info)?.texCoord ?? info.texCoord ?? 0;

const WRAPS = [33071, 33648, 10497];
const FILTERS = [9728, 9729];
const MIPMAP_FILTERS = [...FILTERS, 9984, 9985, 9986, 9987];
const oneOf = (allowed: number[], value?: number) => allowed.find((each) => each === value);

function toMatrix({ offset: [x, y] = [0, 0], rotation = 0, scale: [u, v] = [1, 1] }: Transform): number[] {
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  return checkFinite([cos * u, -sin * u, sin * v, cos * v, x, y], 'its transform');
}

/** A texture that cannot be had becomes a warning, and its material goes without. */
export function textureLoader(
  json: Json,
  views: Promise<Bytes>[],
  source: Source,
  warnings: Set<string>,
): TextureLoader {
  const decode = async (bytes: Bytes) =>
    bytes[0] === 0xab && bytes[1] === 0x4b
      ? (await import('../decoders/ktx2.ts')).decodeKtx2(bytes, source)
      : decodePicture(bytes, source);

  // By URI or buffer view, since exporters list one picture several times.
  const loadStored = once(async (place: string | number | undefined) =>
    typeof place === 'string'
      ? source.load(place, decode)
      : decode(await at(views, place, 'buffer view')).catch((error: Error) => {
          throw error instanceof DOMException
            ? new Error('its picture is damaged, or in a format that this browser cannot read')
            : error;
        }),
  );
  const loadImage = async (index: number | undefined) => {
    const { uri, bufferView } = at(json.images, index, 'image');
    return loadStored(bufferView ?? uri);
  };

  function loadFirstReadable(texture: GLTF.ITexture): Promise<ImageBitmap> {
    const offered = (name: string) => extension<GLTF.ITexture>(texture, name)?.source;
    // KTX2 comes last: it ends as the same pixels, and needs a decoder.
    const choices = [
      offered('EXT_texture_avif'),
      offered('EXT_texture_webp'),
      texture.source,
      offered('KHR_texture_basisu'),
    ];
    const [first, ...others] = choices.filter((index) => index !== undefined);
    return others.reduce((picture, index) => picture.catch(() => loadImage(index)), loadImage(first));
  }

  return async (info, uvSets) => {
    if (!info) return undefined;
    try {
      const texture = at(json.textures, info.index, 'texture');
      const sampler = json.samplers?.[texture.sampler!];
      const transform = transformOf(info);
      const uvSet = uvSets.indexOf(uvSetOf(info));
      if (uvSet < 0) throw new Error('its material already reads two other UV sets');
      return {
        uvSet,
        transform: transform && toMatrix(transform),
        wrapS: oneOf(WRAPS, sampler?.wrapS),
        wrapT: oneOf(WRAPS, sampler?.wrapT),
        minFilter: oneOf(MIPMAP_FILTERS, sampler?.minFilter),
        magFilter: oneOf(FILTERS, sampler?.magFilter),
        picture: await loadFirstReadable(texture),
      };
    } catch (error) {
      warnings.add(`Texture ${info.index} is left out: ${(error as Error).message}`);
      return undefined;
    }
  };
}
