// Keeps the work and its history in the browser, so that no tab can destroy another's.
//
// A tab writes its draft twice. The copy in sessionStorage is the tab's alone, and is what a reload opens. The copy in
// localStorage outlasts the tab, is listed in other tabs, and keeps the draft's files from being deleted. Both are
// written at once, so even a change just before a reload is kept.
import { type Draft, dropsOf, isContainedIn, parseDraft, toDraft, toHistory } from './draft-format.ts';
import { deleteOtherDrops, storeDrops } from './file-store.ts';
import { newId } from './files.ts';
import type { History } from './history.ts';

const PREFIX = 'effect-scene-draft:';
/** In sessionStorage: the key of this tab's draft in localStorage, and the tab's own copy. */
const OWN_KEY = 'effect-scene-draft';
const OWN_COPY = 'effect-scene-own-draft';
/**
 * In localStorage, followed by a draft's key: when its tab last wrote, until that tab says that it is closing. A Web
 * Lock would not do, because a browser releases those when it discards a background tab that still looks open.
 */
const IN_USE = 'effect-scene-in-use:';
/** A tab that has crashed never says that it is closing. In milliseconds: 90 days. */
const LONGEST_IN_USE = 90 * 24 * 3600 * 1000;
/** At their longest, so many leave room in localStorage for a few open tabs. */
const MOST_CLOSED = 12;

const isInUse = (key: string) => Date.now() - Number(localStorage.getItem(IN_USE + key)) < LONGEST_IN_USE;

/** Those that this version can read, newest first. */
const storedDrafts = () =>
  Object.keys(localStorage)
    .flatMap((key) => {
      const draft = key.startsWith(PREFIX) && parseDraft(localStorage.getItem(key));
      return draft ? [{ key, draft }] : [];
    })
    .sort((a, b) => b.draft.savedAt - a.draft.savedAt);

function evict(key: string): void {
  localStorage.removeItem(key);
  localStorage.removeItem(IN_USE + key);
}

/** Of the closed tabs' drafts, evicts those that another draft contains, and then the oldest. */
function prune(): void {
  const kept = new Set(storedDrafts());
  let count = 0;
  for (const each of kept) {
    if (isInUse(each.key)) continue;
    const isCopy = [...kept].some((other) => other !== each && isContainedIn(each.draft, other.draft));
    if (!isCopy && ++count <= MOST_CLOSED) continue;
    kept.delete(each);
    evict(each.key);
  }
}

/** There is one for the page: it goes on holding its draft while the reader is elsewhere in the site. */
export class Drafts {
  private key = PREFIX + newId();
  private hasWritten = false;

  constructor() {
    addEventListener('pagehide', ({ persisted }) => {
      if (this.hasWritten && !persisted) localStorage.removeItem(IN_USE + this.key);
    });
  }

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
      const key = sessionStorage.getItem(OWN_KEY) ?? '';
      const shared = parseDraft(localStorage.getItem(key));
      const draft = parseDraft(sessionStorage.getItem(OWN_COPY)) ?? shared ?? storedDrafts()[0]?.draft;
      if (!draft) return undefined;
      // A duplicated tab starts with its original's key, and must leave that to the original.
      if (shared?.savedAt === draft.savedAt && !isInUse(key)) this.key = key;
      const history = await toHistory(draft);
      await this.save(history, draft).catch(() => {});
      await deleteOtherDrops(
        () => new Set([draft, ...storedDrafts().map((each) => each.draft)].flatMap(dropsOf)),
      ).catch(() => {});
      return history;
    } catch {
      return undefined;
    }
  }

  /** The text is kept before it returns, and the files before it resolves. */
  async save(history: History, draft = toDraft(history)): Promise<void> {
    sessionStorage.setItem(OWN_KEY, this.key);
    sessionStorage.setItem(OWN_COPY, JSON.stringify(draft));
    try {
      if (!this.share(draft) && !this.share({ ...toDraft(history, 0), savedAt: draft.savedAt })) {
        throw new Error('The storage is full.');
      }
      if (!this.hasWritten) prune();
      this.hasWritten = true;
    } finally {
      await storeDrops([...new Set(history.steps.flatMap(({ files }) => files.drops))]);
    }
  }

  /** Writes to localStorage, where the oldest closed drafts make room. Returns whether it could. */
  private share(draft: Draft): boolean {
    try {
      localStorage.setItem(IN_USE + this.key, String(Date.now()));
      localStorage.setItem(this.key, JSON.stringify(draft));
      return true;
    } catch {
      const oldest = storedDrafts().findLast(({ key }) => key !== this.key && !isInUse(key));
      if (oldest) evict(oldest.key);
      return !!oldest && this.share(draft);
    }
  }
}

export const drafts = new Drafts();
