// Which element a panel controls, and which of its attributes. The element may belong to another frame.
import type { EffectControls } from '../../../elements/effect-controls.ts';
import type { AttributeElement } from '../../dom/attribute-element.ts';
import { parentOf } from '../../dom/membership.ts';
import { NodeElement } from '../../dom/node-element.ts';
import { nearestNames } from '../../model/names.ts';
import { Binding } from './binding.ts';

export const isControllable = (element?: Element | null): element is AttributeElement =>
  !!element && 'findType' in element;

/** It may not be upgraded yet. */
export function findTarget(host: EffectControls): Element | null | undefined {
  if (host.target !== undefined) return host.target;
  if (host.for) {
    const root = host.getRootNode() as Document | ShadowRoot;
    return root.getElementById(host.for) ?? root.getElementById(host.for.replace(/^#/, ''));
  }
  let above = parentOf(host);
  while (above && !isControllable(above) && !above.matches(':not(:defined)')) above = parentOf(above);
  return above;
}

export interface Offer {
  main: Binding[];
  /** What every node has, where all attributes are asked for. It is folded away. */
  common: Binding[];
  /** About names that the element doesn't have. */
  problems: string[];
}

export function chooseAttributes(host: EffectControls, element: AttributeElement): Offer {
  // An element may come to know an attribute's type better, as an animation does its ends'. The later one wins.
  const byAttribute = new Map(
    [...element['types']].map(([name, type]) => [type.attribute, new Binding(host, element, name, type)]),
  );
  const all = [...byAttribute.values()];
  const isCommon = ({ name }: Binding) => 'node' in element && NodeElement.attributeTypes.has(name);
  const inherited = (Object.getPrototypeOf(element.constructor) as typeof AttributeElement).attributeTypes;
  const own = all.filter((each) => !isCommon(each)).sort((a, b) => +inherited.has(a.name) - +inherited.has(b.name));
  const words: string[] = host.controls?.match(/[\w*-]+/g) ?? [];

  if (words.includes('*')) {
    return own.length
      ? { main: own, common: all.filter(isCommon), problems: [] }
      : { main: all, common: [], problems: [] };
  }
  if (!words.length) {
    // A reader knows no names of parts or files, and no ids.
    const tunable = (own.length ? own : all).filter(({ type }) => !['text', 'url', 'names'].includes(type.kind));
    return { main: tunable, common: [], problems: [] };
  }

  const names = [...byAttribute.keys()];
  const main = new Set<Binding>();
  const problems = [];
  for (const word of words) {
    const found = element.findType(word)?.[1].attribute;
    if (found) main.add(byAttribute.get(found)!);
    else problems.push(`<${element.localName}> has no "${word}". Did you mean "${nearestNames(word, names)[0]}"?`);
  }
  return { main: [...main], common: [], problems };
}
