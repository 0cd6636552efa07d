import type { AttributeElement, DeclaredType } from '../../dom/attribute-element.ts';
import type { SceneNode } from '../../scene/node.ts';
import { cached } from '../../util/cached.ts';
import type { Mixable } from './mix.ts';
import type { Timeline } from './timelines.ts';
import type { Tween } from './tween.ts';

export type Animated = AttributeElement & { node?: SceneNode };

/** One animation's turn on a track. */
export interface Turn {
  readonly element: AttributeElement;
  readonly timeline: Timeline;
  readonly tween: Tween;
  /** Seconds on the clock since it joined; for a scrolling timeline, its progress from 0 to 1. */
  position(): number;
  /** Reads its values and its timeline. `entry` is what the turn before it leaves. Returns whether it has enough of them. */
  prepare(entry?: Mixable): boolean;
  valueAt(seconds: number): Mixable;
}

/** In seconds. At the very end of a round, one that loops is back at its start. */
const INSTANT = 1e-5;

const byStart = (a: Turn, b: Turn) =>
  a.tween.start - b.tween.start ||
  (a.element.compareDocumentPosition(b.element) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1);

/** All the animations of one attribute. The one that started last sets it. */
export class Track {
  private turns: Turn[] = [];
  private value?: Mixable;
  private hasChanged = false;

  constructor(
    readonly parent: Animated,
    readonly name: string,
    readonly type: DeclaredType,
  ) {}

  /** Whether the reader's hand has taken over. */
  get isHeld(): boolean {
    return !!this.parent.held?.has(this.name);
  }

  add(turn: Turn): void {
    this.turns = [...this.turns, turn].sort(byStart);
    this.hasChanged = true;
  }

  remove(turn: Turn): void {
    this.turns = this.turns.filter((other) => other !== turn);
    if (!this.turns.length && !turn.element.isConnected) this.parent.held?.delete(this.name);
    this.parent.drive(this.name, (this.value = undefined));
  }

  /** Whether an animation on the clock has anything left to do. */
  isRunning(turn: Turn): boolean {
    const next = this.turns[this.turns.indexOf(turn) + 1];
    return turn.position() < turn.tween.end && !(next?.timeline === 'clock' && this.hasStarted(next));
  }

  /** Sets the attribute. Each animation calls this in a frame, and the last of them does the work for all. */
  update(caller: Turn): void {
    if (caller !== this.turns.at(-1) && !this.hasChanged) return;
    this.hasChanged = false;
    let current: Turn | undefined;
    let last: Turn | undefined;
    for (const turn of this.turns) {
      const follows = last?.timeline === turn.timeline;
      if (follows && last!.tween.start === turn.tween.start) {
        last!.element.warn(
          `never shows: another on "${this.type.attribute}" starts at the same time. Give one a delay.`,
        );
      }
      if (!turn.prepare(follows ? last!.valueAt(turn.tween.start - INSTANT) : undefined)) continue;
      if (!current || this.hasStarted(turn)) current = turn;
      last = turn;
    }
    this.show(this.isHeld ? undefined : current?.valueAt(this.timeOf(current)));
  }

  private hasStarted(turn: Turn): boolean {
    return this.timeOf(turn) >= turn.tween.start;
  }

  /** Those on one scrolling timeline share it out, from the first one's start to the last one's end. */
  private timeOf(turn: Turn): number {
    if (turn.timeline === 'clock') return turn.position();
    const tweens = this.turns.filter(({ timeline }) => timeline === turn.timeline).map(({ tween }) => tween);
    const [{ start }] = tweens;
    return start + turn.position() * (tweens.at(-1)!.end - start);
  }

  private show(value?: Mixable): void {
    const { parent, name } = this;
    const isSame = String(value) === String(this.value) && parent.shown[name] === this.value;
    if (!isSame) parent.drive(name, (this.value = value));
  }
}

const tracks = new WeakMap<Animated, WeakMap<DeclaredType, Track>>();

export const trackOf = (parent: Animated, name: string, type: DeclaredType): Track =>
  cached(
    cached(tracks, parent, () => new WeakMap()),
    type,
    () => new Track(parent, name, type),
  );
