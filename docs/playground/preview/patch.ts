// Keeps the preview's DOM like the markup, through a virtual DOM. Each version of the markup is compared with the last,
// and not with the live DOM, which also has the gizmos and what elements write on themselves, such as a hotspot's place.
import { attributesModule, h, htmlDomApi, init, type Module, type VNode } from 'snabbdom';

const sourceOf = (vnode: VNode) => vnode.data?.source as HTMLElement | undefined;

let lastKey = 0;

/** `old` are the last version's. Unchanged elements take their keys first, so that a new one takes no other's place. */
function toVNodes(parent: Element, old: VNode[]): (VNode | string)[] {
  const spare = old.filter(sourceOf);
  const take = (matches: (source: HTMLElement) => boolean): VNode | undefined => {
    const at = spare.findIndex((vnode) => matches(sourceOf(vnode)!));
    return at < 0 ? undefined : spare.splice(at, 1)[0];
  };
  const unchanged = new Map([...parent.children].map((child) => [child, take((source) => source.isEqualNode(child))]));
  return [...parent.childNodes].flatMap((node): VNode | string | [] => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : [];
    const before = unchanged.get(node) ?? take(({ localName }) => localName === node.localName);
    const attrs = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
    delete attrs.style;
    const children = toVNodes(node, (before?.children ?? []) as VNode[]);
    return h(node.localName, { key: before?.key ?? ++lastKey, attrs, source: node }, children);
  });
}

/** The author's declarations go beside those that the element has written. */
function patchStyle(old: VNode, vnode: VNode): void {
  const [before, text] = [sourceOf(old), sourceOf(vnode)?.getAttribute('style') ?? ''];
  if ((before?.getAttribute('style') ?? '') === text) return;
  const { style } = vnode.elm as HTMLElement;
  for (const property of before?.style ?? []) style.removeProperty(property);
  style.cssText += text;
}

/**
 * A slider takes its attribute over from any animation. When the text changes that attribute, as Undo does, the
 * animation is put in afresh, and so runs as it will when published.
 */
function restartAnimations(old: VNode, vnode: VNode): void {
  const live = vnode.elm as Element;
  const [before, now] = [old.data?.attrs ?? {}, vnode.data?.attrs ?? {}];
  for (const name of Object.keys({ ...before, ...now })) {
    // A control has set its own value on the live element already.
    if (before[name] === now[name] || live.getAttribute(name) === (now[name] ?? null)) continue;
    const selector = `effect-animate[attribute="${CSS.escape(name)}"]`;
    const animations = [...live.querySelectorAll(`:scope > ${selector}, :scope > effect-step > ${selector}`)];
    const markers = animations.map((animation) => {
      const marker = new Text();
      animation.replaceWith(marker);
      return marker;
    });
    markers.forEach((marker, at) => marker.replaceWith(animations[at]));
  }
}

const modules: Module[] = [{ update: restartAnimations }, attributesModule, { create: patchStyle, update: patchStyle }];

/** Returns a function that makes the children of `live` like those of its argument. Elements stay if they can. */
export function createPatcher(live: Element): (wanted: Element) => void {
  // Only the frame's own document knows its custom elements.
  const patch = init(modules, { ...htmlDomApi, createElement: (tag: string) => live.ownerDocument.createElement(tag) });
  let last: VNode = { ...h(live.localName, {}, []), elm: live };
  return (wanted) => void (last = patch(last, h(live.localName, {}, toVNodes(wanted, last.children as VNode[]))));
}
