import { cached } from '../cached.ts';

const STYLES = `
:host { display: block; position: relative; aspect-ratio: 4 / 3; contain: layout paint }
:host([hidden]) { display: none }
#stage, canvas, slot:not([name]) { position: absolute; inset: 0 }
canvas { width: 100%; height: 100% }
slot:not([name]) { display: block; visibility: hidden }
`;

const sheets = new WeakMap<Document, CSSStyleSheet>();

/** A constructed sheet passes any Content-Security-Policy, but belongs to one document. */
export function adoptStyles(root: ShadowRoot): void {
  const view = root.ownerDocument.defaultView;
  if (!view) return;
  const sheet = cached(sheets, view.document, () => {
    const made = new view.CSSStyleSheet();
    made.replaceSync(STYLES);
    return made;
  });
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [sheet];
}
