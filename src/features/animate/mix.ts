import { type AttributeType, clamp, lerp } from '../../core/index.ts';

export type Mixable = number | number[];

/** The value this far from one to the other. An easing may overshoot, but not past the attribute's limits. */
export function mix(from: Mixable, to: Mixable, progress: number, type: AttributeType): Mixable {
  if (typeof from === 'number' || typeof to === 'number') {
    const value = lerp(+from, +to, progress);
    return type.clamps ? clamp(value, type.min!, type.max!) : value;
  }
  if (type.kind !== 'color' || type.size) return from.map((value, at) => lerp(value, to[at] ?? 1, progress));
  // Premultiplied, as in CSS, so that `transparent` brings in no black.
  const alpha = lerp(from[3], to[3], progress);
  const channel = (at: number) =>
    alpha > 0 ? lerp(from[at] * from[3], to[at] * to[3], progress) / alpha : lerp(from[at], to[at], progress);
  return [channel(0), channel(1), channel(2), alpha].map((value) => clamp(value, 0, 1));
}
