import type { Bytes } from '../download.ts';
import type { Extras } from './extras.ts';
import { build, type Built, type Outline, readOutline } from './outline.ts';
import type { Plan, Supplies } from './plan.ts';

/** The two steps of reading one file, wherever they run. */
export interface Reader {
  plan(json: Bytes): Promise<Plan>;
  build(supplies: Supplies): Promise<Built>;
}

/** Reads on the thread that calls it. */
export function createReader(loadExtras: () => Promise<typeof Extras>): Reader {
  let outline: Outline;
  return {
    plan: async (json) => (outline = await readOutline(json, loadExtras)).planner.plan,
    build: async (supplies) => build(outline, supplies),
  };
}
