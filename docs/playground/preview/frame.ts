// The markup runs in a frame of its own. Its styles end at the frame's edge, and the frame's
// Content-Security-Policy stops every request to a host that the reader has not allowed, whatever makes it.
import styles from './preview.css?inline';

export type View = Window & typeof globalThis;

export class Frame {
  readonly element = Object.assign(document.createElement('iframe'), { title: 'Preview' });
  /** Origins that the markup has asked for in vain. */
  readonly blocked = new Set<string>();
  /** Absent while the frame's page is loading. */
  view?: View;
  private readonly allowed = new Set<string>();

  /** `onLoad` is called for each new page in the frame. */
  constructor(
    private readonly base: string,
    onLoad: (view: View) => void,
    onBlock: () => void,
  ) {
    this.element.addEventListener('load', () => {
      const view = (this.view = this.element.contentWindow as View);
      view.addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective }) => {
        // It will be written into the policy.
        const [origin] = /^https?:\/\/[\w.-]+(:\d+)?(?=\/|$)/.exec(blockedURI) ?? [];
        if (origin && !effectiveDirective.startsWith('style')) this.blocked.add(origin);
        onBlock();
      });
      // A link would take the frame to another page.
      view.addEventListener('click', (event) => (event.target as Element).closest('a') && event.preventDefault(), true);
      view.addEventListener('submit', (event) => event.preventDefault(), true);
      this.matchTheme();
      onLoad(view);
    });
    this.restart();
  }

  allowBlocked(): void {
    for (const origin of this.blocked) this.allowed.add(origin);
    this.restart();
  }

  /** Consent holds for one piece of work. */
  forgetHosts(): void {
    this.blocked.clear();
    if (!this.allowed.size) return;
    this.allowed.clear();
    this.restart();
  }

  matchTheme(): void {
    // A frame is transparent only while its colour scheme is its page's.
    const { color, colorScheme } = getComputedStyle(this.element);
    if (this.view) Object.assign(this.view.document.documentElement.style, { color, colorScheme });
  }

  private restart(): void {
    const { base } = this;
    const policy = [
      `default-src ${[base, 'blob:', 'data:', ...this.allowed].join(' ')}`,
      `script-src ${base}dist/ 'wasm-unsafe-eval'`,
      "style-src 'unsafe-inline'",
    ];
    this.view = undefined;
    this.blocked.clear();
    this.element.srcdoc = `<!doctype html><html lang="en">
      <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
      <base href="${base}"><style>${styles}</style><script type="module" src="dist/effect-scene.js"></script>`;
  }
}
