import { cached, idOf } from '../util/cached.ts';
import type { Clip } from './model.ts';
import { canonical, matchesPattern } from './names.ts';
import { splitSelectors } from './selection.ts';

/** Several clips as one, for whatever asks how much room they take. Each of its `layers` loops at its own length. */
export interface Playlist extends Clip {
  layers?: Clip[];
}

const playlists = new WeakMap<Clip[], Map<string, Playlist>>();

/**
 * What `animation` picks: the first clip if it is empty, else a list of names in which `*` stands for any text.
 * Where two clips move the same thing, the later wins. The same clips always give the same object.
 */
export function clipsNamed(clips: Clip[], list: string, onMissing: (name: string) => void): Playlist | undefined {
  const exactly = (wanted: string) => clips.find(({ name }) => canonical(name) === canonical(wanted));
  const whole = list ? exactly(list) : clips[0];
  if (whole) return whole;
  const layers = splitSelectors(list).flatMap((wanted) => {
    const found = [exactly(wanted) ?? clips.filter(({ name }) => matchesPattern(wanted, name))].flat();
    if (!found.length) onMissing(wanted);
    return found;
  });
  if (layers.length < 2) return layers[0];
  return cached(
    cached(playlists, clips, () => new Map()),
    layers.map(idOf).join(),
    () => ({
      name: list,
      duration: layers.reduce((longest, { duration }) => Math.max(longest, duration), 0),
      channels: layers.flatMap(({ channels }) => channels),
      layers,
    }),
  );
}
