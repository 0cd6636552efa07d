// The page's inputs are out of sight in the room, so each that the scene follows gets a button which stands for it.
import { addChild } from '../../../dom/children.ts';

type Choice = HTMLInputElement | HTMLOptionElement;

const isOption = (choice: Element): choice is HTMLOptionElement => choice.localName === 'option';

/** It and its alternatives, which may have no `<effect-when>` of their own. */
function groupOf(choice: Element, root: ParentNode): Choice[] {
  if (isOption(choice)) return [...(choice.closest('select')?.options ?? [])];
  const { type, name, form } = choice as HTMLInputElement;
  if (type !== 'radio' || !name) return choice.localName === 'input' ? [choice as HTMLInputElement] : [];
  const radios = [...root.querySelectorAll<HTMLInputElement>('input[type=radio]')];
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
  const root = scene.getRootNode() as Document | ShadowRoot;
  const named = [...scene.querySelectorAll<HTMLElement & Record<'checked' | 'unchecked', string | null>>('effect-when')]
    .flatMap(({ checked, unchecked }) => [checked, unchecked])
    .flatMap((id) => (id && root.getElementById(id)) || []);
  const buttons = [...new Set(named.flatMap((choice) => groupOf(choice, root)))].map((choice) => ({
    choice,
    button: addChild(bar, 'button', { textContent: nameOf(choice), onclick: () => choose(choice) }),
  }));
  return (areShown) => {
    for (const { choice, button } of buttons) {
      const isChosen = `${isOption(choice) ? choice.selected : choice.checked}`;
      if (button.getAttribute('aria-pressed') !== isChosen) button.setAttribute('aria-pressed', isChosen);
      button.toggleAttribute('hidden', !areShown || choice.matches(':disabled'));
    }
  };
}
