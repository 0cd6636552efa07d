import type { AttributeElement } from '../../dom/attribute-element.ts';
import type { FeatureContext } from '../../dom/feature-loader.ts';
import { strayAttributes } from '../../dom/stray-attributes.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { nearestAttribute } from './nearest-attribute.ts';

/** Global attributes that `strayAttributes` lets through, since they are too rare to cost every page their bytes. */
const GLOBAL = /^(auto(capitalize|correct|focus)|enterkeyhint|inputmode|popover|spellcheck|writingsuggestions)$/;
const OPENS_QUOTE = /^[‘-„«»][^‘-„′″«»]*$/;

/** For what other viewers call by another name, or what belongs to another of our elements. */
const HINTS = new Map([
  ['parts', 'To leave parts out, use "hide-parts". To give some an effect, put "parts" on that effect.'],
  ['src', 'Put it on an <effect-mesh> inside the scene.'],
  ['autoplay', 'To play a clip, give the model "animation".'],
]);

function adviceOn(element: AttributeElement): string[] {
  const strays = strayAttributes(element).filter((name) => !GLOBAL.test(name));
  // HTML ends such a value at its first space, and takes the remaining words for attributes.
  const cut = strays.length && [...element.attributes].find(({ value }) => OPENS_QUOTE.test(value));
  if (cut) return [`${cut.name}=${cut.value} is cut short, since its quotes are curly. Write straight ones.`];

  const known = [...element.types.values()].map(({ attribute }) => attribute);
  return strays.map((name) => {
    const nearest = nearestAttribute(name, known);
    const hint = HINTS.get(name) ?? (nearest ? `Nearest: "${nearest}".` : '');
    return `has no attribute "${name}". ${hint}`.trim();
  });
}

/** Warns of attributes that mean nothing, and offers what may have been meant. */
export default class AttributeAdvice implements Behavior {
  private readonly context: FeatureContext;
  /** One slip in a template that makes a thousand elements is told once. */
  private readonly told = new Set<string>();

  constructor(_: LiveScene, context: FeatureContext) {
    this.context = context;
  }

  finished(): void {
    const { misspelled } = this.context;
    if (!misspelled.length) return;
    for (const element of misspelled.splice(0)) {
      for (const advice of adviceOn(element)) {
        if (this.told.size < this.told.add(element.localName + advice).size) element.warn(advice);
      }
    }
  }
}
