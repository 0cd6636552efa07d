import { parseColor, type Rgba } from './css-color.ts';

/**
 * Resolves a colour such as `var(--accent)` where its element stands. A change of theme sets off the
 * probe's CSS transition, so it is noticed with no polling, whatever caused it.
 */
export class ColorProbe {
  private readonly outer = document.createElement('span');
  private readonly inner = this.outer.appendChild(document.createElement('span'));
  private shown = '';

  constructor(
    host: HTMLElement,
    css: string,
    fallback: string | null,
    private readonly onChange: (color: Rgba) => void,
  ) {
    this.outer.style.cssText = 'position:absolute;forced-color-adjust:none';
    // An unset variable inherits, and so gives the attribute's default.
    if (fallback && !/currentcolor/i.test(css)) this.outer.style.color = fallback;
    this.inner.style.color = css;
    this.inner.style.transition = 'color 1ms step-start';
    this.inner.addEventListener('transitionrun', () => this.read());

    if (!host.shadowRoot) host.attachShadow({ mode: 'open' }).append(document.createElement('slot'));
    host.shadowRoot!.append(this.outer);
  }

  read(): void {
    const { color } = getComputedStyle(this.inner);
    const rgba = color !== this.shown && parseColor(color);
    this.shown = color;
    if (rgba) this.onChange(rgba);
  }

  remove(): void {
    this.outer.remove();
  }
}
