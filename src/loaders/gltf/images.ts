import { setField } from '../../model/animated-material.ts';
import type { PendingImage, TextureImage } from '../../model/model.ts';
import { memoize } from '../../util/cached.ts';
import type { Bytes } from '../download.ts';
import { scriptFailed } from '../errors.ts';
import { findByContent } from '../readable-formats.ts';
import type { Source } from '../source.ts';
import type { Buffers } from './buffers.ts';
import type { PendingMap } from './material-library.ts';
import type { ImageSource } from './plan.ts';

const decoder = () => import('../decode-image.ts').catch(scriptFailed);

/** Starts on every image. Each gives the first of its sources that can be read, or the last one's error. */
export function loadImages(images: ImageSource[][], buffers: Buffers, source: Source): Promise<TextureImage | Error>[] {
  const openKtx2 = memoize<void, Promise<(bytes: Bytes) => Promise<TextureImage>>>(async () =>
    (await import('../decoders/ktx2.ts').catch(scriptFailed)).openKtx2(source),
  );
  // Decoders download beside their images. If that fails, the images say so.
  if (images.length) decoder().catch(() => {});
  if (images.some(([best]) => best.isKtx2)) openKtx2().catch(() => {});
  const decode = async (bytes: Bytes) =>
    findByContent(bytes)?.name === 'KTX2' ? (await openKtx2())(bytes) : (await decoder()).decodeImage(bytes, source);

  // By URI or buffer view, since exporters list one image several times.
  const load = memoize(async (place: ImageSource['place']) =>
    typeof place === 'string' ? source.load(place, decode) : decode(await buffers.span(place)),
  );
  return images.map(([best, ...others]) =>
    others
      .reduce((image, { place }) => image.catch(() => load(place)), load(best.place))
      .catch((error: Error) => error),
  );
}

/** Gives each map its image as that comes, or takes it off its material if there is none. Gives the warnings. */
export async function fillMaps(
  maps: PendingMap[],
  images: Promise<TextureImage | Error>[],
  onChange?: () => void,
): Promise<string[]> {
  const warnings = await Promise.all(
    maps.map(async ({ material, map, texture, ...slot }) => {
      const { emissive } = material;
      const glows = slot.key === 'emissiveMap';
      // The factor beside an emissive map is white. Without the image, it would flood the whole surface.
      if (glows) material.emissive = [0, 0, 0];
      const image = await images[(map.image as PendingImage).pending];
      const isMissing = image instanceof Error;
      setField(material, slot, isMissing ? undefined : { ...map, image });
      if (isMissing) return `Texture ${texture} is left out: ${image.message}`;
      if (glows) material.emissive = emissive;
      onChange?.();
      return [];
    }),
  );
  return [...new Set(warnings.flat())];
}
