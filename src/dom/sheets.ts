import { cached } from '../util/cached.ts';

const sheets = new WeakMap<Document, Map<string, CSSStyleSheet>>();

/** A constructed sheet passes any Content-Security-Policy, but belongs to one document. */
export function createSheet(view: typeof globalThis, css: string): CSSStyleSheet {
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** Styles an element's shadow root, with sheets that its whole document shares and then with any of its `own`. */
export function adoptSheets(element: Element, styles: string[], own: CSSStyleSheet[] = []): void {
  const view = element.ownerDocument.defaultView;
  if (!view) return;
  const shared = cached(sheets, view.document, () => new Map());
  const all = styles.map((css) => cached(shared, css, () => createSheet(view, css)));
  element.shadowRoot!.adoptedStyleSheets = [...all, ...own];
}
