import { adoptSheets } from '../../core/index.ts';

/** Their text is shown elsewhere or not at all. */
const LABELS = 'effect-hotspot,effect-dimension';
const UNSPOKEN = 'script,style,template,effect-controls,effect-source,effect-parts,effect-when:not([data-current])';

const OFF = ':host{display:none!important}';
const ON = `
:host { position: absolute; inset: 0; display: flex; align-items: start; pointer-events: none }
slot { display: contents; pointer-events: auto }
`;
// The box is not positioned, so labels inside it are placed in the whole scene and are not clipped when it scrolls.
// One that scrolls has a `tabindex`, and a shadow at its foot until its end is reached.
const CAPTION = `
slot {
  display: block; visibility: visible; box-sizing: border-box; max-width: 44em; margin: 10px; padding: 7px 12px;
  max-height: max(35%, 3.9em); overflow: auto; overflow-wrap: break-word; scrollbar-width: thin;
  border-radius: 8px; background: Canvas; color: CanvasText; box-shadow: 0 0 0 1px #8886, 0 1px 4px #0002;
  font: 14px/1.4 system-ui, sans-serif; print-color-adjust: exact; -webkit-print-color-adjust: exact;
}
slot[tabindex] {
  background: linear-gradient(#0000, Canvas 50%) bottom / 100% 3em no-repeat local,
    linear-gradient(#0000, #8888) bottom / 100% 1em no-repeat Canvas;
}
@media print { slot { max-height: none; max-width: none } }
:host { container-type: inline-size }
@container (max-width: 400px) { slot { margin: 6px; padding: 4px 9px; font-size: 13px; line-height: 1.3 } }
::slotted(:is(p, h1, h2, h3, h4, h5, h6)) { margin: 0; font-size: inherit }
::slotted(:not(:defined)) { display: none }
`;
const WITHOUT_PICTURE = `
:host { align-items: center; justify-content: center }
slot { max-height: calc(100% - 20px); overflow: auto }
::slotted(:is(${LABELS})) {
  position: static; display: block; max-width: none; width: auto; visibility: visible; box-shadow: none;
}
`;

/** The words inside a step: with `labels`, also those of its hotspots and dimensions. */
export function wordsOf(step: Element, labels: boolean): string {
  const skipped = labels ? UNSPOKEN : `${UNSPOKEN},${LABELS}`;
  const read = (node: Node): string => {
    if (node.nodeType === Node.TEXT_NODE) return node.nodeValue!;
    if (node.nodeType !== Node.ELEMENT_NODE || (node as Element).matches(skipped)) return '';
    return ` ${[...node.childNodes].map(read).join('')} `;
  };
  return read(step).replace(/\s+/g, ' ').trim();
}

/** A copy of the text and plain markup inside an element. Custom elements give only what is inside them. */
export function copyOfText(element: Element): DocumentFragment {
  const copy = (node: Node): Node[] => {
    if (node.nodeType !== Node.ELEMENT_NODE) return [node.cloneNode()];
    if ((node as Element).matches(`${UNSPOKEN},${LABELS},effect-scene,[hidden]`)) return [];
    const children = [...node.childNodes].flatMap(copy);
    if ((node as Element).localName.includes('-')) return children;
    const shell = node.cloneNode() as Element;
    shell.append(...children);
    return [shell];
  };
  const fragment = element.ownerDocument.createDocumentFragment();
  fragment.append(...[...element.childNodes].flatMap(copy));
  return fragment;
}

/** Shows a step's own text over the picture while it is current. Without a picture, its labels' text joins that. */
export function styleStep(step: Element, isCurrent: boolean, applies: boolean, hasPicture: boolean): boolean {
  const hasCaption = isCurrent && !!wordsOf(step, !hasPicture);
  const caption = hasPicture ? [CAPTION] : [CAPTION, WITHOUT_PICTURE];
  adoptSheets(step, applies ? [ON, ...(hasCaption ? caption : [])] : [OFF]);
  return hasCaption;
}
