// Keeps the work and its history in the browser. Each tab writes a draft of its own, so that none overwrites another.
// The text goes to localStorage, which is written at once, so even a change just before a reload is kept.
import { deleteOtherDrops, fetchDrop, storeDrop } from './file-store.ts';
import { type Drop, newId, OwnFiles } from './files.ts';
import { History } from './history.ts';

/** Drafts that people have must keep opening, so a change of format takes a new version. */
const VERSION = 1;
const PREFIX = 'effect-scene-draft:';
/** In sessionStorage: the key of this tab's draft. */
const OWN_KEY = 'effect-scene-draft';
const MOST_DRAFTS = 6;
/** In characters of one draft's history. A site has about five million in all. */
const ROOM = 300_000;

export interface Draft {
  version: number;
  /** In milliseconds since 1970. */
  savedAt: number;
  steps: { text: string; drops: string[]; isNew?: boolean }[];
  at: number;
}

function readDraft(key: string): Draft | undefined {
  try {
    const draft = JSON.parse(localStorage.getItem(key)!) as Draft;
    const isWhole = draft.steps.every(({ text, drops }) => typeof text === 'string' && Array.isArray(drops));
    return draft.version === VERSION && isWhole && draft.steps[draft.at] ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** Those that this version can read, by key, newest first. */
const storedDrafts = () =>
  Object.keys(localStorage)
    .flatMap((key) => {
      const draft = key.startsWith(PREFIX) && readDraft(key);
      return draft ? [{ key, draft }] : [];
    })
    .sort((a, b) => b.draft.savedAt - a.draft.savedAt);

const dropsOf = ({ steps }: Draft) => steps.flatMap(({ drops }) => drops);

/** The present step, and as many around it as fit. The ends of earlier pieces of work are the last to go. */
function toDraft({ steps, at }: History): Draft {
  const distance = (index: number) => (index === at ? -1 : steps[index + 1]?.isNew ? 0 : Math.abs(index - at));
  let room = ROOM;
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

export class Drafts {
  private readonly key = PREFIX + newId();
  /** The drops that the store has, or is being given, by id. */
  private readonly stored: Record<string, Promise<void> | undefined> = {};

  /** What other tabs have left, newest first. */
  get others(): Draft[] {
    try {
      return storedDrafts().flatMap(({ key, draft }) => (key === this.key ? [] : draft));
    } catch {
      return [];
    }
  }

  /** This tab's draft, or else a copy of the newest. Nothing, too, where the browser forbids storage. */
  async resume(): Promise<History | undefined> {
    try {
      const own = sessionStorage.getItem(OWN_KEY);
      const draft = (own && readDraft(own)) || storedDrafts()[0]?.draft;
      if (!draft) return undefined;
      const history = await this.read(draft);
      await deleteOtherDrops(() => new Set(storedDrafts().flatMap(({ draft }) => dropsOf(draft)))).catch(() => {});
      return history;
    } catch {
      return undefined;
    }
  }

  async read(draft: Draft): Promise<History> {
    const drops = new Map<string, Drop>();
    for (const id of new Set(dropsOf(draft))) {
      drops.set(id, await fetchDrop(id));
      this.stored[id] = Promise.resolve();
    }
    const steps = draft.steps.map((step) => ({ ...step, files: new OwnFiles(step.drops.map((id) => drops.get(id)!)) }));
    return new History(steps, draft.at);
  }

  /** The text is kept before it returns, and the files before it resolves. */
  async save(history: History): Promise<void> {
    const draft = toDraft(history);
    const isFirst = sessionStorage.getItem(OWN_KEY) !== this.key;
    localStorage.setItem(this.key, JSON.stringify(draft));
    if (isFirst) this.replaceOlder();
    await this.saveFiles(history.now.files);
  }

  async saveFiles({ drops }: OwnFiles): Promise<void> {
    for (const drop of drops) await (this.stored[drop.id] ??= storeDrop(drop));
  }

  /** Each visit writes under a new key, since a duplicated tab starts with its original's. */
  private replaceOlder(): void {
    localStorage.removeItem(sessionStorage.getItem(OWN_KEY) ?? '');
    sessionStorage.setItem(OWN_KEY, this.key);
    for (const { key } of storedDrafts().slice(MOST_DRAFTS)) localStorage.removeItem(key);
  }
}
