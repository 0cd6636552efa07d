// A history as JSON. Drafts that people have must keep opening, so a change of format takes a new version.
import { fetchDrop } from './file-store.ts';
import { type Drop, OwnFiles } from './files.ts';
import { History } from './history.ts';

const VERSION = 1;
/** In characters of one draft's history. A site has about five million in all. */
const ROOM = 300_000;

export interface Draft {
  version: number;
  /** In milliseconds since 1970. */
  savedAt: number;
  steps: { text: string; drops: string[]; isNew?: boolean }[];
  at: number;
}

/** Nothing, if it is damaged or of another version. */
export function parseDraft(json: string | null): Draft | undefined {
  try {
    const draft = JSON.parse(json!) as Draft;
    const isWhole = draft.steps.every(({ text, drops }) => typeof text === 'string' && Array.isArray(drops));
    return draft.version === VERSION && isWhole && draft.steps[draft.at] ? draft : undefined;
  } catch {
    return undefined;
  }
}

export const dropsOf = ({ steps }: Draft): string[] => steps.flatMap(({ drops }) => drops);

/** Whether `other` has all the steps of `draft`, as when a tab has gone on from a copy of it. */
export const isContainedIn = (draft: Draft, other: Draft): boolean =>
  draft.steps.every(
    ({ text, drops }, at) => text === other.steps[at]?.text && drops.join() === other.steps[at].drops.join(),
  );

/** The present step, and as many around it as fit in `room`. The ends of earlier pieces of work are the last to go. */
export function toDraft({ steps, at }: History, room = ROOM): Draft {
  const distance = (index: number) => (index === at ? -1 : steps[index + 1]?.isNew ? 0 : Math.abs(index - at));
  const kept = [...steps.keys()]
    .sort((a, b) => distance(a) - distance(b) || b - a)
    .filter((index) => (room -= steps[index].text.length) >= 0 || index === at)
    .sort((a, b) => a - b);
  return {
    version: VERSION,
    savedAt: Date.now(),
    at: kept.indexOf(at),
    steps: kept.map((index, place) => ({
      text: steps[index].text,
      drops: steps[index].files.drops.map(({ id }) => id),
      isNew: steps.slice(kept[place - 1] + 1, index + 1).some(({ isNew }) => isNew),
    })),
  };
}

/** With its files, from IndexedDB. */
export async function toHistory(draft: Draft): Promise<History> {
  const drops = new Map<string, Drop>();
  for (const id of new Set(dropsOf(draft))) drops.set(id, await fetchDrop(id));
  const steps = draft.steps.map((step) => ({ ...step, files: new OwnFiles(step.drops.map((id) => drops.get(id)!)) }));
  return new History(steps, draft.at);
}
