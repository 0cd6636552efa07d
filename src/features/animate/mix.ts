import { type AttributeType, clamp } from '../../core/index.ts';

export type Mixable = number | number[];

/** The value this far from one to the other. An easing may overshoot, but not past the attribute's limits. */
export function mix(from: Mixable, to: Mixable, progress: number, type: AttributeType): Mixable {
  const between = (a: number, b: number) => a + (b - a) * progress;
  if (typeof from === 'number' || typeof to === 'number') {
    const value = between(+from, +to);
    return type.clamps ? clamp(value, type.min!, type.max!) : value;
  }
  if (type.kind !== 'color' || type.size) return from.map((value, at) => between(value, to[at] ?? 1));
  // Premultiplied, as in CSS, so that `transparent` brings in no black.
  const alpha = between(from[3], to[3]);
  const channel = (at: number) =>
    alpha > 0 ? between(from[at] * from[3], to[at] * to[3]) / alpha : between(from[at], to[at]);
  return [channel(0), channel(1), channel(2), alpha].map((value) => clamp(value, 0, 1));
}
