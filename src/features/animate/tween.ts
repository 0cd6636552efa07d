import type { Values } from '../../effect/effect.ts';
import { type AttributeType, tidy } from '../../dom/attribute-types.ts';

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

/** Turns a time into progress, through an animation of the browser's that moves nothing and never runs. */
export class Tween {
  /** The second at which it comes to rest. */
  readonly end: number;
  private readonly animation: Animation;

  /** One that is `scrubbed` lasts a second and plays once, or there and back. */
  constructor({ duration, delay, repeat, alternate, easing }: Values, scrubbed: boolean) {
    const iterations = repeat ?? (scrubbed ? 1 + alternate : Infinity);
    const timing = scrubbed
      ? { duration: 1000 / (iterations || 1) }
      : { duration: duration * 1000, delay: delay * 1000 };
    const direction = alternate ? 'alternate' : 'normal';
    const effect = new KeyframeEffect(null, null, { ...timing, iterations, direction, easing, fill: 'both' });
    this.animation = new Animation(effect, null);
    this.end = +effect.getComputedTiming().endTime! / 1000;
  }

  progressAt(seconds: number): number {
    this.animation.currentTime = seconds * 1000;
    return this.animation.effect!.getComputedTiming().progress!;
  }
}
