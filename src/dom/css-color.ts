import { cached } from '../util/cached.ts';
import { type AttributeType, tidy } from './attribute-types.ts';
import { clamp } from '../math/numbers.ts';

/** sRGB and alpha, from 0 to 1. */
export type Rgba = number[];

/** Colours that depend on where they are used, and on the theme. */
const CONTEXTUAL = /var\(|currentcolor|light-dark\(|^(canvas|accentcolor|field|button|highlight|\w+text$)/i;
const CACHE_SIZE = 4096;

const parsed = new Map<string, Rgba | null>();
let context: OffscreenCanvasRenderingContext2D;

export const isContextual = (css: string): boolean => CONTEXTUAL.test(css);

/** Any CSS colour that needs no context, by the browser's own parser. `null` if it is none. */
export function parseColor(css: string): Rgba | null {
  if (parsed.size > CACHE_SIZE) parsed.clear();
  return cached(parsed, css, () => {
    context ??= new OffscreenCanvas(1, 1).getContext('2d')!;
    // A bad value leaves the style as it was.
    context.fillStyle = context.createLinearGradient(0, 0, 0, 0);
    context.fillStyle = `color(from ${css} srgb r g b / alpha)`;
    const style: unknown = context.fillStyle;
    if (typeof style !== 'string') return null;
    // A good one reads back as `color(srgb r g b / a)`, or in Firefox as `#rrggbb` or `rgba(r, g, b, a)`.
    const numbers = style[0] === '#' ? style.match(/\w\w/g)!.map((pair) => `0x${pair}`) : style.match(/-?\d[-\d.e]*/g)!;
    const full = style[0] === 'c' ? 1 : 255;
    return [full, full, full, 1].map((scale, at) => clamp(+(numbers[at] ?? 1) / scale, 0, 1));
  });
}

export const color = <T extends string | null>(fallback: T): AttributeType<string | T> => ({
  kind: 'color',
  fallback,
  expected: 'a CSS colour',
  parse(value) {
    const css = tidy(value)
      .replace(/^(?=([\da-f]{3}){1,2}$)/i, '#')
      // A CMS turns two hyphens into one long dash.
      .replace(/(var\(\s*)-(?!-)/g, '$1--');
    return (isContextual(css) ? CSS.supports('color', css) : parseColor(css)) ? css : undefined;
  },
});
