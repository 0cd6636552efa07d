import { isAid } from './aids.ts';

/** What the markup last said of each live element. The rest, such as a hotspot's place, it has given itself. */
const authored = new WeakMap<Element, HTMLElement>();

function patchAttributes(live: HTMLElement, wanted: HTMLElement): void {
  const before = authored.get(live) ?? wanted;
  authored.set(live, wanted);
  for (const name of new Set([...before.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === before.getAttribute(name)) continue;
    if (name === 'style') {
      for (const property of before.style) live.style.removeProperty(property);
      live.style.cssText += value ?? '';
    } else if (value === null) live.removeAttribute(name);
    else live.setAttribute(name, value);
  }
}

/** Makes the children of `live` like those of `wanted`. Elements stay if they can, and so do their camera and files. */
export function patchChildren(live: Element, wanted: Element): void {
  const spare = [...live.childNodes].filter((node) => !isAid(node));
  const take = (matches: (node: Node) => boolean): Node | undefined => {
    const at = spare.findIndex(matches);
    return at < 0 ? undefined : spare.splice(at, 1)[0];
  };
  // Unchanged elements pair up first, so that one added among its like takes no other's place.
  const pairs = [...wanted.childNodes]
    .map((model) => ({ model, same: take((node) => !!authored.get(node as Element)?.isEqualNode(model)) }))
    .map(({ model, same }) => ({ model, node: same ?? take(({ nodeName }) => nodeName === model.nodeName) }));
  for (const node of spare) node.remove();

  let next = live.firstChild;
  for (const { model, node = live.ownerDocument.importNode(model) } of pairs) {
    if (model.nodeType === Node.ELEMENT_NODE) {
      patchAttributes(node as HTMLElement, model as HTMLElement);
      patchChildren(node as Element, model as Element);
    } else if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    if (node === next) next = next.nextSibling;
    else live.insertBefore(node, next);
  }
}
