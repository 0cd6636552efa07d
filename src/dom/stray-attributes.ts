import { cached } from '../util/cached.ts';
import type { AttributeElement } from './attribute-element.ts';

/**
 * Attributes that are not ours to judge: global ones that have no property of the same name, `occluded`, which a hotspot
 * writes, and those of frameworks, most of which have a prefix (`v-`, `hx-`), a sign (`:`, `@`, `_`) or `on`.
 */
const FOREIGN =
  /^(class|role|tabindex|occluded|auto(capitalize|correct|focus)|accesskey|contenteditable|enterkeyhint|exportparts|inputmode|is|key|popover|ref|spellcheck|writingsuggestions|xmlns)$|^((data|aria|hx|ng|phx|v|x)-|js|on|item|[^a-z])|[:.]/;

const observed = new WeakMap<object, Set<string>>();

/** The attributes of an element that mean nothing to it, to HTML or to a framework. */
export function strayAttributes(element: AttributeElement): string[] {
  const type = element.constructor as typeof AttributeElement;
  const own = cached(observed, type, () => new Set(type.observedAttributes));
  const isStray = (name: string) =>
    !own.has(name) &&
    // A word that ends in a curly quote is the end of a value that HTML has cut.
    (!FOREIGN.test(name) || /[«»‘-″]$/.test(name)) &&
    !(name in HTMLElement.prototype && typeof Reflect.get(element, name) !== 'function') &&
    !['attribute' as const, 'alias' as const].some((key) => element.findType(name)?.[1][key] === name);
  return element.knowsItsAttributes ? element.getAttributeNames().filter(isStray) : [];
}
