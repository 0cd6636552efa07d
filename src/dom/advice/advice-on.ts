import type { AttributeElement } from '../attribute-element.ts';
import { strayAttributes } from '../stray-attributes.ts';
import { type CutValue, findCutValues } from './cut-values.ts';
import { nearestAttribute } from './nearest-attribute.ts';

/** A prefix as short as this is likely a framework's. */
const PREFIXED = /^\w\w?-/;

/** For what other viewers call by another name, or what belongs to another of our elements. */
const HINTS = new Map([
  ['parts', 'To leave parts out, use "hide-parts". To give some an effect, put "parts" on that effect.'],
  ['src', 'Put it on an <effect-mesh> inside the scene.'],
  ['autoplay', 'To play a clip, give the model "animation".'],
]);

const adviceOnCut = ({ attribute: { name, value }, whole }: CutValue) =>
  `${name}=${value} is cut short, since its quotes are curly.${whole ? ` It is read as ${whole}.` : ''} Write straight ones.`;

/** What to tell the author of an element's mistaken attributes. */
export function adviceOn(element: AttributeElement): string[] {
  const cuts = findCutValues(element);
  const isWord = (name: string) => cuts.length && !element.getAttribute(name);
  const strays = strayAttributes(element).filter((name) => !isWord(name));
  const known = [...element.types.values()].map(({ attribute }) => attribute);
  const slips = strays.flatMap((name) => {
    const nearest = nearestAttribute(name, known);
    if (!nearest && PREFIXED.test(name)) return [];
    const hint = HINTS.get(name) ?? (nearest ? `Nearest: "${nearest}".` : '');
    return `has no attribute "${name}". ${hint}`.trim();
  });
  return [...cuts.map(adviceOnCut), ...slips];
}
