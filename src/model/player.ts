import { clamp, smoothstep } from '../math/numbers.ts';
import { materialAt } from './animated-material.ts';
import { blendPose, sampleClip } from './animation.ts';
import { clipExtent } from './clip-extent.ts';
import type { Playlist } from './clips.ts';
import type { Extent } from './extent.ts';
import type { Clip, Material } from './model.ts';
import type { Layout } from './part.ts';
import { FilePose } from './file-pose.ts';
import type { Pose } from './pose.ts';

/** Long enough to hide the jump between two gaits, and short enough to answer a click at once. */
const CROSS_FADE_SECONDS = 0.3;

export interface PlayerClock {
  readonly time: number;
  /** Whether the `time` attribute holds it. */
  readonly held: boolean;
  /** Real time, in seconds. */
  readonly now: number;
}

/** Plays one element's clips, and cross-fades when they change. */
export class Player {
  readonly pose: Pose;
  clip?: Playlist;
  /** Has the next `play()` start from the beginning, even if its clip is the same. */
  startsAnew = false;
  private layers: Clip[] = [];
  private speed = 1;
  /** How many rounds it plays; `null` for no end. */
  private repeat: number | null = null;
  /** Added to the clock, so that a clip starts at its start and a change of speed makes no jump. */
  private lead = 0;
  private fadeFrom?: Float64Array;
  private fadeStart = 0;
  private shownTime = NaN;
  private finished = false;

  /** `onFinish` is called when the last round ends. */
  constructor(
    private readonly layout: Layout,
    private readonly onFinish: () => void,
  ) {
    this.pose = new FilePose(layout.model);
  }

  /** All the room that the model takes in the course of its clip. */
  get extent(): Extent | undefined {
    return this.clip && clipExtent(this.layout, this.clip);
  }

  /** An animated material as it is now. */
  materialOf(material: Material): Material {
    return materialAt(material, this.pose.materialValues);
  }

  get fading(): boolean {
    return !!this.fadeFrom;
  }

  get moving(): boolean {
    return !!(this.clip?.duration && this.speed) && !this.finished;
  }

  /** While it moves, the seconds after which it repeats or ends. */
  get period(): number | undefined {
    return this.moving ? (this.length || this.clip!.duration) / Math.abs(this.speed) : undefined;
  }

  /** The seconds of all its rounds; 0 if it has no end. */
  private get length(): number {
    return (this.clip?.duration ?? 0) * (this.repeat ?? 0);
  }

  play(clip: Playlist | undefined, speed: number, clock: PlayerClock, fade: boolean, repeat: number | null): void {
    if (clip === this.clip && repeat === this.repeat && !this.startsAnew) {
      // One that has finished goes back from its end when it is reversed.
      this.lead = this.limit(this.lead + this.speed * clock.time) - speed * clock.time;
    } else {
      this.clip = clip;
      this.layers = clip?.layers ?? (clip ? [clip] : []);
      this.repeat = repeat;
      this.fadeFrom = fade ? this.pose.locals.slice() : undefined;
      this.fadeStart = clock.now;
      this.lead = (speed < 0 ? this.length : 0) - (clock.held ? 0 : speed * clock.time);
      this.pose.locals.set(this.layout.rest.locals);
      this.shownTime = NaN;
      this.finished = this.startsAnew = false;
    }
    this.speed = speed;
  }

  /** Returns whether the pose has changed. */
  update(clock: PlayerClock): boolean {
    const { pose, layers, fadeFrom, speed, repeat, length } = this;
    const start = speed < 0 ? length : 0;
    const time = this.clip?.duration ? this.limit(clock.time * speed + (clock.held ? start : this.lead)) : 0;
    const wasFinished = this.finished;
    if (speed) this.finished = repeat !== null && !!this.clip && time === length - start;
    if (this.finished && !wasFinished) this.onFinish();
    if (time === this.shownTime && !fadeFrom) return false;
    this.shownTime = time;

    if (fadeFrom) pose.locals.set(this.layout.rest.locals);
    for (let at = 0; at < layers.length; at++) {
      const { duration } = layers[at];
      const own = Math.min(time, repeat === null ? time : repeat * duration);
      // The end of its last round is that round's last pose, not the first of another.
      const round = Math.min(Math.floor(own / duration), repeat ? Math.ceil(repeat) - 1 : Infinity);
      sampleClip(pose, layers[at], duration && own - round * duration);
    }
    if (fadeFrom) {
      const left = 1 - Math.max(clock.now - this.fadeStart, 0) / CROSS_FADE_SECONDS;
      if (left > 0) blendPose(pose, fadeFrom, smoothstep(left));
      else this.fadeFrom = undefined;
    }
    pose.solve();
    return true;
  }

  private limit(time: number): number {
    return this.repeat === null ? time : clamp(time, 0, this.length);
  }
}
