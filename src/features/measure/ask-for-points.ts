import { describeHit, type LiveScene } from '../../core/index.ts';
import { Ruler } from './ruler.ts';
import type { Snap } from './snap.ts';

type Picked = ReturnType<typeof describeHit>;

/** What `measure()` takes. */
export interface MeasureOptions {
  /** Ends it early. */
  signal?: AbortSignal;
  /** Called with the first point, or with `null` when that is dropped. */
  onstart?: (point: Picked | null) => void;
}

/** Resolves once the reader has clicked two points. */
export function askForPoints(scene: LiveScene, { signal, onstart }: MeasureOptions): Promise<[Picked, Picked]> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      scene.plugins.remove(ruler);
      reject(signal!.reason as Error);
    };
    const changed = ([from, to]: Snap[]) => {
      if (!to) return onstart?.(from ? describeHit(from) : null);
      signal?.removeEventListener('abort', abort);
      scene.plugins.remove(ruler);
      resolve([describeHit(from), describeHit(to)]);
    };
    const ruler = scene.plugins.add(new Ruler(scene, { changed }));
    signal?.addEventListener('abort', abort);
  });
}
