/** The attributes that each live element has from the markup, as opposed to those it has given itself. */
const authored = new WeakMap<Element, string[]>();

function patchAttributes(live: Element, wanted: Element): void {
  for (const name of authored.get(live) ?? []) if (!wanted.hasAttribute(name)) live.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  authored.set(live, wanted.getAttributeNames());
}

/** Makes the children of `live` like those of `wanted`. Elements stay if they can, and so do their camera and files. */
export function patchChildren(live: Element, wanted: Element): void {
  const spare = [...live.childNodes];
  const pairs = [...wanted.childNodes].map((model) => {
    const at = spare.findIndex(({ nodeName }) => nodeName === model.nodeName);
    return { model, node: at < 0 ? undefined : spare.splice(at, 1)[0] };
  });
  for (const node of spare) node.remove();

  let next = live.firstChild;
  for (const { model, node = live.ownerDocument.importNode(model) } of pairs) {
    if (model.nodeType === Node.ELEMENT_NODE) {
      patchAttributes(node as Element, model as Element);
      patchChildren(node as Element, model as Element);
    } else if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    if (node === next) next = next.nextSibling;
    else live.insertBefore(node, next);
  }
}
