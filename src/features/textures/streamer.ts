// Keeps all of a page's textures at the levels that its scenes need, within its budget.
import {
  budgetOf,
  currentGpu,
  type ImageTexture,
  imageTexturesOf,
  type LiveScene,
  needsAllLevels,
  nextTask,
  pageScenes,
  type StoredImage,
} from '../../core/index.ts';
import { allot, sideOf } from './allot.ts';
import type { Demand } from './demand.ts';
import { pack, packingOf } from './packing.ts';

/** What a scene that is off screen counts for when the budget is short. */
const OFF_SCREEN = 1 / 32;
/** A level that had to be decoded again is kept until the need for it is this many times less. */
const HYSTERESIS = 2;
const UNBOUNDED: Demand = { side: Infinity, priority: Infinity };

/** What each scene needed when it last looked. */
export const sceneDemands = new WeakMap<LiveScene, Map<StoredImage, Demand>>();
/** The scenes that have had a frame while it was busy. */
export const drawnMeanwhile = new WeakSet<LiveScene>();
const regrown = new WeakSet<ImageTexture>();
let isRunning = false;
let jobs = 0;

export const isBusy = (): boolean => jobs > 0;

const allScenes = () => [...pageScenes] as LiveScene[];

function demandFor(texture: ImageTexture, scenes: LiveScene[]): Demand {
  const held = sideOf(texture, texture.level);
  const users = scenes.filter(({ list }) => list?.refs.imageTextures.has(texture));
  // That of a hidden element or of another variant stays as it is, while there is room.
  let [side, priority] = [users.length ? 0 : held, 0];
  for (const scene of users) {
    const own = needsAllLevels(texture) ? UNBOUNDED : sceneDemands.get(scene)?.get(texture.image);
    const isSeen = scene.visible || scene.isAwaited || scene.driver.isOffline;
    // Past a few times its full size, more need makes no difference.
    const need = Math.min(own?.priority ?? held, sideOf(texture, -2));
    side = Math.max(side, own?.side ?? held);
    priority = Math.max(priority, need * (isSeen ? 1 : OFF_SCREEN));
  }
  return { side: regrown.has(texture) ? Math.max(side, Math.min(side * HYSTERESIS, held)) : side, priority };
}

const isUnpacked = (texture: ImageTexture) => !texture.isPacked && !!packingOf(texture);

/** The textures that are not as they should be, each with its new level. */
function findChanges(): [ImageTexture, number][] {
  const gpu = currentGpu();
  if (!gpu) return [];
  const scenes = allScenes();
  const stated = scenes.flatMap(({ values }) => (values.textureBudget as number | null) ?? []);
  const demands = new Map([...imageTexturesOf(gpu)].map((texture) => [texture, demandFor(texture, scenes)]));
  const levels = allot(demands, budgetOf(stated.length ? Math.min(...stated) : undefined));
  return [...levels].filter(([texture, level]) => !texture.loading && (level !== texture.level || isUnpacked(texture)));
}

async function change(texture: ImageTexture, level: number): Promise<void> {
  // Another scene may have had a use for it meanwhile.
  if (!texture.isAlive || texture.loading) return;
  if (level < texture.level) regrown.add(texture);
  if (level !== texture.level && !texture.shrink(level)) await texture.load(level, false);
  if (texture.isAlive && isUnpacked(texture)) await pack(texture);
}

async function run(): Promise<void> {
  // Never in the middle of a frame.
  await nextTask();
  for (let changes; (changes = findChanges()).length;) {
    const growing = changes.filter(([texture, level]) => level < texture.level);
    // Room is made before it is taken.
    for (const [texture, level] of changes.filter(([texture, level]) => level >= texture.level)) {
      await change(texture, level);
      await nextTask();
    }
    await Promise.all(growing.map(([texture, level]) => change(texture, level)));
  }
}

/** Has the page's scenes count as loading until `work` ends. */
export function keepBusy(work: () => Promise<void>): void {
  jobs++;
  void work().finally(() => {
    if (--jobs) return;
    for (const scene of allScenes()) {
      // A page frees what only drawing needs after a frame in which nothing is loading.
      if (drawnMeanwhile.delete(scene)) scene.requestFrame();
      scene.recheck();
    }
  });
}

/** Starts on whatever has to change. */
export function stream(): void {
  if (isRunning || !findChanges().length) return;
  isRunning = true;
  keepBusy(() => run().finally(() => (isRunning = false)));
}
