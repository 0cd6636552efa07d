import { blendPose, sampleClip } from './animation.ts';
import type { Clip } from './model.ts';
import { Pose } from './pose.ts';

const CROSS_FADE_SECONDS = 0.3;

export interface PlayerClock {
  readonly time: number;
  /** Whether the `time` attribute holds it. */
  readonly held: boolean;
  /** Real time, in seconds. */
  readonly now: number;
}

/** Plays one element's clip, and cross-fades when that changes. */
export class Player {
  readonly pose: Pose;
  clip?: Clip;
  private readonly rest: Pose;
  private speed = 1;
  /** Added to the clock, so that a clip starts at its start and a change of speed makes no jump. */
  private lead = 0;
  private fadeFrom?: Float64Array;
  private fadeStart = 0;
  private shownTime = NaN;

  constructor(rest: Pose) {
    this.rest = rest;
    this.pose = new Pose(rest.model);
  }

  get fading(): boolean {
    return !!this.fadeFrom;
  }

  get moving(): boolean {
    return !!(this.clip?.duration && this.speed);
  }

  play(clip: Clip | undefined, speed: number, clock: PlayerClock, fade: boolean): void {
    if (clip === this.clip) {
      this.lead += (this.speed - speed) * clock.time;
    } else {
      this.fadeFrom = fade ? this.pose.locals.slice() : undefined;
      this.fadeStart = clock.now;
      this.lead = clock.held ? 0 : -speed * clock.time;
      this.pose.locals.set(this.rest.locals);
      this.shownTime = NaN;
    }
    this.clip = clip;
    this.speed = speed;
  }

  /** Returns whether the pose has changed. */
  update(clock: PlayerClock): boolean {
    const { pose, clip, fadeFrom } = this;
    const elapsed = clock.time * this.speed + (clock.held ? 0 : this.lead);
    const time = clip?.duration ? elapsed - Math.floor(elapsed / clip.duration) * clip.duration : 0;
    if (time === this.shownTime && !fadeFrom) return false;
    this.shownTime = time;

    if (fadeFrom) pose.locals.set(this.rest.locals);
    if (clip) sampleClip(pose, clip, time);
    if (fadeFrom) {
      const left = 1 - Math.max(clock.now - this.fadeStart, 0) / CROSS_FADE_SECONDS;
      if (left > 0) blendPose(pose, fadeFrom, left * left * (3 - 2 * left));
      else this.fadeFrom = undefined;
    }
    pose.solve();
    return true;
  }
}
