// Small pieces that several panels use.
import { html } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { type Action, actionsFor } from '../markup/arrange.ts';
import { setText } from '../markup/edits.ts';
import type { Item } from '../markup/outline.ts';
import type { Session } from '../session.ts';
import { icon, type IconName } from './icons.ts';

/** It stays focusable while it can do nothing, so that the keyboard keeps its place. */
export const iconButton = (name: IconName, label: string, action?: (event: Event) => unknown) =>
  html`<button class="pg-tool" title=${label} aria-label=${label} aria-disabled=${!action} @click=${action}>
    ${icon(name)}
  </button>`;

/** Buttons that move or remove an item, by their labels. */
export function arrangeButtons(session: Session, item: Item | undefined, labels: Partial<Record<Action, string>>) {
  const possible = item ? actionsFor(session.text, item) : {};
  const run = (action: Action) => () => {
    session.edit((text) => actionsFor(text, session.outline.items[item!.index])[action]?.(), { selects: true });
  };
  return (Object.entries(labels) as [Action, string][]).map(([action, label]) =>
    iconButton(action, label, possible[action] && run(action)),
  );
}

/** A field for the text inside an item. */
export function textField(session: Session, item: Item, label: string, placeholder = '') {
  const { textNodes, index } = item;
  const write = ({ target }: Event) =>
    session.edit(() => setText(session.outline.items[index], (target as HTMLInputElement).value), {
      gesture: `words of ${index}`,
    });
  return html`<input
    type="text"
    aria-label=${label}
    placeholder=${placeholder}
    title=${textNodes.length > 1 ? 'This text has markup in it. Change it in the HTML.' : ''}
    ?readonly=${textNodes.length > 1}
    .value=${live(textNodes.map(({ text }) => text).join(''))}
    @input=${write}
  />`;
}

/** A button, and the dialog that it opens. Any button in the dialog closes it first, and so can move the focus. */
export function menu(name: string, classes: string, face: unknown, content: unknown, onOpen?: () => void) {
  const open = ({ currentTarget }: Event) => {
    onOpen?.();
    ((currentTarget as Element).nextElementSibling as HTMLDialogElement).showModal();
  };
  const close = ({ target, currentTarget }: Event) => {
    if (target === currentTarget || (target as Element).closest('button')) (currentTarget as HTMLDialogElement).close();
  };
  return html`<button class="pg-button ${classes}" aria-haspopup="dialog" @click=${open}>${face}</button>
    <dialog class="pg-menu" aria-label=${name} @click=${{ handleEvent: close, capture: true }}>
      <div>${content}${iconButton('close', 'Close', () => {})}</div>
    </dialog>`;
}
