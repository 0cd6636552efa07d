import { type AttributeElement, cached, type DeclaredType, type SceneNode } from '../../core/index.ts';
import type { Mixable } from './mix.ts';
import type { Timeline } from './timelines.ts';
import type { Tween } from './tween.ts';

export type Animated = AttributeElement & { node?: SceneNode };

/** One of the animations on a track. */
export interface TrackMember {
  readonly element: AttributeElement;
  readonly timeline: Timeline;
  readonly tween: Tween;
  /** Seconds on the clock since it joined; for a scrolling timeline, its progress from 0 to 1. */
  position(): number;
  /** Reads its values and its timeline. `entry` is what the one before it leaves. Returns whether it has enough of them. */
  prepare(entry?: Mixable): boolean;
  valueAt(seconds: number): Mixable;
}

/** In seconds. At the very end of a round, one that loops is back at its start. */
const INSTANT = 1e-5;

const byStart = (a: TrackMember, b: TrackMember) =>
  a.tween.start - b.tween.start ||
  (a.element.compareDocumentPosition(b.element) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1);

/** All the animations of one attribute. The one that started last sets it. */
export class Track {
  private members: TrackMember[] = [];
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

  add(member: TrackMember): void {
    this.members = [...this.members, member].sort(byStart);
    this.hasChanged = true;
  }

  remove(member: TrackMember): void {
    this.members = this.members.filter((other) => other !== member);
    if (!this.members.length && !member.element.isConnected) this.parent.held?.delete(this.name);
    this.parent.drive(this.name, (this.value = undefined));
  }

  /** Whether an animation on the clock has anything left to do. */
  isRunning(member: TrackMember): boolean {
    const next = this.members[this.members.indexOf(member) + 1];
    return member.position() < member.tween.end && !(next?.timeline === 'clock' && this.hasStarted(next));
  }

  /** Sets the attribute. Each animation calls this in a frame, and the last of them does the work for all. */
  update(caller: TrackMember): void {
    if (caller !== this.members.at(-1) && !this.hasChanged) return;
    this.hasChanged = false;
    let current: TrackMember | undefined;
    let last: TrackMember | undefined;
    for (const member of this.members) {
      const follows = last?.timeline === member.timeline;
      if (follows && last!.tween.start === member.tween.start) {
        last!.element.warn(
          `never shows: another on "${this.type.attribute}" starts at the same time. Give one a delay.`,
        );
      }
      if (!member.prepare(follows ? last!.valueAt(member.tween.start - INSTANT) : undefined)) continue;
      if (!current || this.hasStarted(member)) current = member;
      last = member;
    }
    this.show(this.isHeld ? undefined : current?.valueAt(this.timeOf(current)));
  }

  private hasStarted(member: TrackMember): boolean {
    return this.timeOf(member) >= member.tween.start;
  }

  /** Those on one scrolling timeline share it out, from the first one's start to the last one's end. */
  private timeOf(member: TrackMember): number {
    if (member.timeline === 'clock') return member.position();
    const tweens = this.members.filter(({ timeline }) => timeline === member.timeline).map(({ tween }) => tween);
    const [{ start }] = tweens;
    return start + member.position() * (tweens.at(-1)!.end - start);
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
