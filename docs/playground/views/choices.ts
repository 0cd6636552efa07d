// The menu that lets readers choose something about the picked parts.
import { html, nothing } from 'lit/html.js';
import { WHEN } from '../markup/catalogue.ts';
import type { EffectMesh } from '../preview/elements.ts';
import { offerClick, offerColor, offerSwitch, offerVariants } from '../tools/choices.ts';
import { styleValue } from '../tools/styles.ts';
import type { Screen } from './screen.ts';
import { menu } from './widgets.ts';

/** `name` is what the picked parts are called, unless a style labels them. */
export function choiceMenu({ session, tools }: Screen, name: string) {
  const { list } = tools;
  const model = tools.model!;
  const { variantNames } = session.elementOf<EffectMesh>(model)!;
  const title = styleValue(session, model, list, 'label') ?? name;
  const add = (offer: (button: HTMLButtonElement) => void) => (event: Event) => {
    session.history.endGesture();
    offer(event.currentTarget as HTMLButtonElement);
    tools.isSelectionUsed = true;
  };
  const choice = (label: string, hint: string, offer: () => void) =>
    html`<button aria-label=${label} @click=${add(offer)}><b>${label}</b>${hint}</button>`;

  const addColor = (button: HTMLButtonElement) => {
    const [color, words] = button.parentElement!.querySelectorAll('input');
    const id = offerColor(session, model, list, title, color.value, words.value.trim() || color.value);
    words.value = '';
    // Only in the preview: the page goes on starting with the standard colour.
    session.preview.frame.view?.document.getElementById(id)?.click();
  };
  const addOnEnter = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    // The key would go on to press the button that gets the focus back.
    event.preventDefault();
    ((event.target as Element).nextElementSibling as HTMLElement).click();
  };
  const offersVariants = model.children.some(({ tag, attributes }) => tag === WHEN && attributes.has('variant'));
  const variants = () => offerVariants(session, model, variantNames);

  const content = html`<h3>Let readers choose</h3>
    <div class="pg-choices">
      ${choice('Show or hide', 'A checkbox switches them on and off.', () => offerSwitch(session, model, list, title))}
      ${choice('Click to tick', 'A click on them ticks a checkbox, and they stay lit.', () => offerClick(session, model, list, title))}
      ${variantNames.length && !offersVariants ? choice('Finishes', "A radio for each of the model's variants.", variants) : nothing}
    </div>
    <div class="pg-rename pg-offer">
      <input type="color" aria-label="Colour to offer" value="#e6b655" />
      <input type="text" aria-label="Its name" placeholder="Its name, such as Gold" @keydown=${addOnEnter} />
      <button class="pg-button" @click=${add(addColor)}>Offer this colour</button>
    </div>`;
  return menu('Choice', 'pg-offers', html`<span>Choice</span>`, content);
}
