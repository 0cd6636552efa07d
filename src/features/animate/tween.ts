import { type AttributeType, tidy, type Values } from '../../core/index.ts';

/** Any CSS easing function, checked by the browser. */
export const easing = (): AttributeType<string> => ({
  kind: 'text',
  fallback: 'linear',
  expected: 'a CSS easing, such as ease-in-out',
  parse(value) {
    try {
      return new KeyframeEffect(null, null, { easing: tidy(value) }).getTiming().easing;
    } catch {
      return undefined;
    }
  },
});

/** Turns seconds into progress, through an animation of the browser's that moves nothing and never runs. */
function timer(timing: KeyframeEffectOptions): (seconds: number) => number {
  const animation = new Animation(new KeyframeEffect(null, null, { ...timing, fill: 'both' }), null);
  return (seconds) => {
    animation.currentTime = seconds * 1000;
    return animation.effect!.getComputedTiming().progress!;
  };
}

/** An animation's timing, in seconds. */
export class Tween {
  readonly start: number;
  /** When it comes to rest. */
  readonly end: number;
  /** After how long it repeats, or else ends. */
  readonly period: number;
  /** How far it is from its first value to its last, without easing. */
  readonly progressAt: (seconds: number) => number;
  /** Eases the way from one key value to the next. */
  readonly ease: (share: number) => number;

  /** One that is `scrubbed` must have an end, so it plays once, or there and back. */
  constructor({ duration, delay, repeat, alternate, easing }: Values, scrubbed: boolean) {
    const iterations = repeat ?? (scrubbed ? 1 + alternate : Infinity);
    const direction = alternate ? 'alternate' : 'normal';
    if (scrubbed) duration ||= 1;
    this.start = delay;
    this.end = delay + (duration * iterations || 0);
    this.period = Number.isFinite(this.end) ? this.end : duration * (1 + alternate);
    this.progressAt = timer({ duration: duration * 1000, delay: delay * 1000, iterations, direction });
    this.ease = timer({ duration: 1000, easing });
  }
}
