// A model's tree of parts as a flat list of the rows that are unfolded, or that a search finds.
import type { EffectMesh } from '../preview/elements.ts';

type Branch = EffectMesh['partTree'][number];

export interface Row {
  label: string;
  selector: string;
  depth: number;
  parent?: Row;
  /** Of its children. */
  count?: number;
  /** Absent on a row with nothing under it. */
  isOpen?: boolean;
}

/** A branch starts open if it is this near the root, or an only child. */
const OPEN_DEPTH = 1;
const DEEPEST_OPEN = 5;

const comparable = (text: string) => text.normalize().toLowerCase();

const unnamed = ({ length, 0: first }: Branch[]) =>
  length ? `Group of ${length}${first.name && `, with ${first.name}`}` : 'Unnamed part';

export class PartRows {
  search = '';
  shown: Row[] = [];
  /** The row that the keyboard is on. */
  active?: Row;
  private readonly all: Row[] = [];

  constructor({ partTree, partNames }: EffectMesh) {
    const names = new Set<string>();
    // A stack, since a chain of bones can be deeper than calls may go.
    const pending = partTree.map((branch): [Branch, Row?] => [branch]).reverse();
    for (let next; (next = pending.pop());) {
      const [{ name, selector, children }, parent] = next;
      const depth = parent ? parent.depth + 1 : 0;
      const isOpen = children.length
        ? depth < OPEN_DEPTH || (parent!.isOpen && parent!.count === 1 && depth < DEEPEST_OPEN)
        : undefined;
      // The number tells a part from its twin.
      const label = name ? name + (selector === name ? '' : (/\[\d+]$/.exec(selector)?.[0] ?? '')) : unnamed(children);
      const row = { label, selector, depth, parent, isOpen, count: children.length };
      this.all.push(row);
      names.add(name ?? '');
      for (const child of children.toReversed()) pending.push([child, row]);
    }
    const others = partNames.filter((name) => !names.has(name));
    if (others.length) {
      const parent = { label: 'By material or mesh', selector: '', depth: 0, isOpen: others.length < 20 };
      this.all.push(parent);
      for (const label of others) this.all.push({ label, selector: label.replaceAll(',', '\\,'), depth: 1, parent });
    }
    this.find('');
  }

  find(search: string): void {
    this.search = search;
    const wanted = comparable(search.trim());
    const unfolded = new Set<Row | undefined>([undefined]);
    this.shown = this.all.filter((row) => {
      if (wanted) return row.selector && comparable(row.label).includes(wanted);
      if (row.isOpen && unfolded.has(row.parent)) unfolded.add(row);
      return unfolded.has(row.parent);
    });
    if (!this.shown.includes(this.active!)) this.active = this.shown[0];
  }

  fold(row: Row, isOpen: boolean): void {
    row.isOpen = isOpen;
    this.active = row;
    this.find(this.search);
  }

  /** Follows a key as trees do. Returns whether it was one of theirs. */
  step(key: string): boolean {
    const { shown, active } = this;
    const at = shown.indexOf(active!);
    const moves = { ArrowUp: -1, ArrowDown: 1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -at, End: shown.length };
    const by = moves[key as keyof typeof moves] as number | undefined;
    if (key === 'ArrowRight' && active!.isOpen === false) this.fold(active!, true);
    else if (key === 'ArrowLeft' && active!.isOpen) this.fold(active!, false);
    else if (key === 'ArrowLeft') this.active = shown.find((row) => row === active!.parent) ?? active;
    else if (by === undefined) return false;
    else this.active = shown[Math.min(Math.max(at + by, 0), shown.length - 1)];
    return true;
  }

  /** Unfolds the way to a part, and makes it the active row. */
  reveal(selector: string): void {
    this.active = this.all.find((row) => row.selector === selector);
    for (let row = this.active?.parent; row; row = row.parent) row.isOpen = true;
    this.find(this.search);
  }
}
