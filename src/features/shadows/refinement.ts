import { Stopwatch } from './stopwatch.ts';

/**
 * What a frame does for the shadows, in the order that a scene goes through after a change:
 * - `moving`: quick shadows only.
 * - `fading`: shadows come or go, or refined ones give way to quick ones.
 * - `lights`: adds the shadows of more lights.
 * - `samples`: adds a jittered frame to the average.
 * - `done`: nothing, and no further frame is asked for.
 */
export type Phase = 'moving' | 'fading' | 'lights' | 'samples' | 'done';

/** What is left to do, as the shadows' passes see it. */
export interface Remaining {
  isFading: boolean;
  lights: boolean;
  samples: boolean;
}

// In seconds.
/** A shorter pause is taken for a part of the motion. */
const PAUSE = 0.08;
/** A slow device starts on no more lights, and no more samples, after this much time in slow frames. */
const LIGHTS_UNTIL = 0.75;
const SAMPLES_UNTIL = 0.95;

/** Decides, from the time since the last changes, which phase of refinement a scene is in. */
export class Refinement {
  /** Since the shadows last changed: a caster, the camera or the light has moved. */
  readonly sinceShadows = new Stopwatch();
  /** Since anything in the picture did, which spoils the average. */
  readonly sincePicture = new Stopwatch();

  get isAtRest(): boolean {
    return this.sinceShadows.total > PAUSE;
  }

  advance(seconds: number): void {
    this.sinceShadows.add(seconds);
    this.sincePicture.add(seconds);
  }

  phaseFor({ isFading, lights, samples }: Remaining): Phase {
    if (isFading) return 'fading';
    if (lights && this.sinceShadows.strained < LIGHTS_UNTIL) return this.isAtRest ? 'lights' : 'moving';
    if (samples && this.sincePicture.strained < SAMPLES_UNTIL)
      return this.sincePicture.total > PAUSE ? 'samples' : 'moving';
    return 'done';
  }
}
