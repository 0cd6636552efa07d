import { setField } from '../../model/animated-material.ts';
import type { PendingPicture, Picture } from '../../model/model.ts';
import { memoize } from '../../util/cached.ts';
import type { Bytes } from '../download.ts';
import { scriptFailed } from '../errors.ts';
import { identify } from '../formats.ts';
import type { Source } from '../source.ts';
import type { Buffers } from './buffers.ts';
import type { PendingMap } from './material-library.ts';
import type { Image } from './plan.ts';

const decoder = () => import('../decode-picture.ts').catch(scriptFailed);

/** Starts on every picture. Each gives the first of its images that can be read, or the last one's error. */
export function loadPictures(pictures: Image[][], buffers: Buffers, source: Source): Promise<Picture | Error>[] {
  const openKtx2 = memoize<void, Promise<(bytes: Bytes) => Promise<Picture>>>(async () =>
    (await import('../decoders/ktx2.ts').catch(scriptFailed)).openKtx2(source),
  );
  // Decoders download beside their images. If that fails, the images say so.
  if (pictures.length) decoder().catch(() => {});
  if (pictures.some(([best]) => best.isKtx2)) openKtx2().catch(() => {});
  const decode = async (bytes: Bytes) =>
    identify(bytes)?.name === 'KTX2' ? (await openKtx2())(bytes) : (await decoder()).decodePicture(bytes, source);

  // By URI or buffer view, since exporters list one picture several times.
  const load = memoize(async (place: Image['place']) =>
    typeof place === 'string' ? source.load(place, decode) : decode(await buffers.span(place)),
  );
  return pictures.map(([best, ...others]) =>
    others
      .reduce((picture, { place }) => picture.catch(() => load(place)), load(best.place))
      .catch((error: Error) => error),
  );
}

/** Gives each map its picture as that comes, or takes it off its material if there is none. Gives the warnings. */
export async function fillMaps(
  maps: PendingMap[],
  pictures: Promise<Picture | Error>[],
  onChange?: () => void,
): Promise<string[]> {
  const warnings = await Promise.all(
    maps.map(async ({ material, map, texture, ...slot }) => {
      const { emissive } = material;
      const glows = slot.key === 'emissiveMap';
      // The factor beside an emissive map is white. Without the picture, it would flood the whole surface.
      if (glows) material.emissive = [0, 0, 0];
      const picture = await pictures[(map.picture as PendingPicture).pending];
      const isMissing = picture instanceof Error;
      setField(material, slot, isMissing ? undefined : { ...map, picture });
      if (isMissing) return `Texture ${texture} is left out: ${picture.message}`;
      if (glows) material.emissive = emissive;
      onChange?.();
      return [];
    }),
  );
  return [...new Set(warnings.flat())];
}
