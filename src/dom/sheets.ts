import { cached } from '../util/cached.ts';

const sheets = new WeakMap<Document, Map<string, CSSStyleSheet>>();

/** Styles an element's shadow root. A constructed sheet passes any Content-Security-Policy, but belongs to one document. */
export function adoptSheets(element: Element, styles: string[]): void {
  const view = element.ownerDocument.defaultView;
  if (!view) return;
  const shared = cached(sheets, view.document, () => new Map());
  element.shadowRoot!.adoptedStyleSheets = styles.map((css) =>
    cached(shared, css, () => {
      const sheet = new view.CSSStyleSheet();
      sheet.replaceSync(css);
      return sheet;
    }),
  );
}
