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

/** A canvas keeps a colour such as `oklch()` in its own space. Only the page's styles will convert it. */
function toSrgb(css: string): string {
  const probe = document.head.appendChild(document.createElement('meta'));
  probe.style.cssText = `forced-color-adjust:none;color:color-mix(in srgb,${css},#0000 0%)`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** Any CSS colour that needs no context, by the browser's own parser. `null` if it is none. */
export function parseColor(css: string): Rgba | null {
  if (parsed.size > CACHE_SIZE) parsed.clear();
  return cached(parsed, css, () => {
    context ??= new OffscreenCanvas(1, 1).getContext('2d')!;
    // A bad value leaves the style as it was.
    context.fillStyle = context.createLinearGradient(0, 0, 0, 0);
    context.fillStyle = css;
    const given: unknown = context.fillStyle;
    if (typeof given !== 'string') return null;
    const style = /^(#|rgb)/.test(given) ? given : toSrgb(given);
    // It is now `#rrggbb`, `rgba(r, g, b, a)` or `color(srgb r g b / a)`.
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
