import type { Model } from '../../model/model.ts';
import type { Bytes } from '../download.ts';
import type { RareExtensions } from './rare-extensions.ts';
import type { PendingMap } from './material-library.ts';
import { build, type Built, type ParsedGltf, parseGltf } from './parse.ts';
import type { Plan, FetchedData } from './plan.ts';

/** What is known from the JSON alone. `maps` are those of the placeholder's materials. */
export interface Planned {
  plan: Plan;
  placeholder: Model;
  maps: PendingMap[];
}

/** The two steps of reading one file, wherever they run. */
export interface Reader {
  plan(json: Bytes): Promise<Planned>;
  build(fetched: FetchedData): Promise<Built>;
}

/** Reads on the thread that calls it. */
export function createReader(loadRareExtensions: () => Promise<typeof RareExtensions>): Reader {
  let parsed: ParsedGltf;
  return {
    async plan(json) {
      const { planner, placeholder, maps } = (parsed = await parseGltf(json, loadRareExtensions));
      // The placeholder gets materials of its own, since they are filled in at other times.
      return { plan: planner.plan, ...structuredClone({ placeholder, maps }) };
    },
    build: async (fetched) => build(parsed, fetched),
  };
}
