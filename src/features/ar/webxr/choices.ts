// The page's inputs are out of sight in the room, so each that the scene follows gets a button which stands for it.
import { addChild, isCheckable, isChosen, linkedElement } from '../../../core/index.ts';

type Choice = HTMLInputElement | HTMLOptionElement;

const isOption = (choice: Element): choice is HTMLOptionElement => choice.localName === 'option';

/** It and its alternatives, which may have no `<effect-when>` of their own. */
function groupOf(choice: Element): Choice[] {
  if (isOption(choice)) return [...(choice.closest('select')?.options ?? [])];
  if (!isCheckable(choice)) return [];
  const { type, name, form } = choice;
  if (type !== 'radio' || !name) return [choice];
  const radios = [...(choice.getRootNode() as Document).querySelectorAll<HTMLInputElement>('input[type=radio]')];
  return radios.filter((other) => other.name === name && other.form === form);
}

function nameOf(choice: Choice): string {
  if (isOption(choice)) return choice.label;
  return choice.getAttribute('aria-label') || choice.labels?.[0]?.textContent?.trim() || choice.value;
}

function choose(choice: Choice): void {
  if (!isOption(choice)) return choice.click();
  const select = choice.closest('select')!;
  choice.selected = !select.multiple || !choice.selected;
  for (const type of ['input', 'change']) select.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Adds the buttons to `bar`. Returns the function that brings them up to date, and shows or hides them. */
export function addChoices(scene: HTMLElement, bar: HTMLElement): (areShown: boolean) => void {
  const named = [...scene.querySelectorAll<HTMLElement & Record<'checked' | 'unchecked', string | null>>('effect-when')]
    .flatMap(({ checked, unchecked }) => [checked, unchecked])
    .flatMap((id) => linkedElement(scene, id) ?? []);
  const buttons = [...new Set(named.flatMap(groupOf))].map((choice) => ({
    choice,
    button: addChild(bar, 'button', { textContent: nameOf(choice), onclick: () => choose(choice) }),
  }));
  return (areShown) => {
    for (const { choice, button } of buttons) {
      const pressed = `${isChosen(choice)}`;
      if (button.getAttribute('aria-pressed') !== pressed) button.setAttribute('aria-pressed', pressed);
      button.toggleAttribute('hidden', !areShown || choice.matches(':disabled'));
    }
  };
}
