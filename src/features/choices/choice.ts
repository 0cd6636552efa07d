import { type AttributeElement, checkVariant, isChosen, linkedElement, type SceneNode } from '../../core/index.ts';

/** What a scene's choices need from `<effect-when>`. */
export interface Choice extends AttributeElement {
  readonly checked: string | null;
  readonly unchecked: string | null;
  readonly variant: string | null;
  /** Whether its condition holds. */
  readonly applies: boolean;
  /** Whether those of the steps and choices around it hold too. */
  readonly isInForce: boolean;
  /** The node whose models it works on; nothing for the whole scene. */
  readonly scope?: SceneNode;
  /** The box in which it shows its text. */
  readonly caption: HTMLElement;
  setApplies(applies: boolean): void;
}

type Term = [attribute: 'checked' | 'unchecked', id: string];

/** The ids that it names. All must be as it says. */
export const termsOf = (choice: Choice): Term[] =>
  (['checked', 'unchecked'] as const).flatMap((name): Term[] => (choice[name] ? [[name, choice[name]]] : []));

/** An input that is not in the page is neither checked nor unchecked. */
export function holds(choice: Choice): boolean {
  const terms = termsOf(choice);
  return terms.length > 0 && terms.every(([name, id]) => isChosen(linkedElement(choice, id)) === (name === 'checked'));
}

export function warnOfMistakes(choice: Choice, nodes: SceneNode[]): void {
  const { variant, scope } = choice;
  if (variant) checkVariant(choice, variant, nodes.slice(scope?.index, scope?.end));
  const terms = termsOf(choice);
  if (!terms.length) choice.warn('never applies. Give it checked or unchecked, with the id of an input.');
  for (const [name, id] of terms) {
    const input = linkedElement(choice, id);
    if (isChosen(input) !== undefined) continue;
    const hint = /[\s,]/.test(id) ? ' To combine inputs, put one <effect-when> inside another.' : '';
    if (input) choice.warn(`${name}="${id}" names a <${input.localName}>, which is no checkbox, radio or <option>.`);
    else choice.warn(`${name}="${id}" is the id of no element.${hint}`);
  }
  if (choice.querySelector('effect-step')) choice.warn('cannot switch a step off. Put it inside the step instead.');
}
