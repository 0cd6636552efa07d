import { html } from 'lit/html.js';
import { type Action, actionsFor, add } from '../arrange.ts';
import { catalogue, isEffect, SCENE, summaryOf } from '../catalogue.ts';
import type { Item } from '../outline.ts';
import type { Session } from '../session.ts';
import { nextSteps } from '../starters.ts';
import { icon } from './icons.ts';
import { fileName } from '../../../src/loaders/dropped.ts';

/** The rest of a longer scene is reached through the HTML. */
const MOST_ROWS = 300;

const labels: Record<Action, string> = {
  up: 'Move up',
  down: 'Move down',
  out: 'Take out of its parent',
  in: 'Nest in the element above',
  remove: 'Remove',
};

const detailOf = ({ attributes }: Item) =>
  fileName(attributes.get('src') ?? '').slice(0, 80) ||
  ['shape', 'parts', 'anchor', 'attribute'].map((name) => attributes.get(name)).find(Boolean);

function menuView(session: Session) {
  const choose = (tag: string) => (event: Event) => {
    (event.target as Element).closest<HTMLElement>('[popover]')!.hidePopover();
    session.tab = 'Attributes';
    session.arrange((text, selected) => add(text, tag, selected));
    session.tell(nextSteps[tag]);
  };
  const group = (title: string, belongs: (tag: string) => boolean) =>
    html`<h3>${title}</h3>
      <div>
        ${[...catalogue.keys()]
          .filter(belongs)
          .map((tag) => html`<button value=${tag} @click=${choose(tag)}><code>${tag}</code>${summaryOf(tag)}</button>`)}
      </div>`;
  return html`<div id="pg-menu" popover role="dialog" aria-label="Add an effect">
    <button class="pg-tool" popovertarget="pg-menu" aria-label="Close">${icon('close')}</button>
    ${group('Effects', isEffect)} ${group('Meshes and companions', (tag) => !isEffect(tag) && tag !== SCENE)}
  </div>`;
}

export function elementsView(session: Session) {
  const { selected, outline, text } = session;
  const possible = selected ? actionsFor(text, selected) : {};
  const tool = (action: Action) =>
    html`<button
      class="pg-tool"
      title=${labels[action]}
      aria-label=${labels[action]}
      aria-disabled=${!possible[action]}
      @click=${() => session.arrange((now, item) => actionsFor(now, item)[action]?.())}
    >
      ${icon(action)}
    </button>`;
  const row = (item: Item) =>
    html`<li>
      <button
        class="pg-row"
        style="--depth: ${item.depth}"
        aria-current=${item === selected}
        @click=${() => session.select(item)}
      >
        <code>${item.tag}</code><small>${detailOf(item)}</small>
      </button>
    </li>`;

  return html`<header>
      <h2>Elements</h2>
      <div role="group" aria-label="Arrange the selected element">${(Object.keys(labels) as Action[]).map(tool)}</div>
    </header>
    <ul class="pg-scroll">
      ${outline.items.slice(0, MOST_ROWS).map(row)}
    </ul>
    <button class="pg-button pg-strong pg-add" popovertarget="pg-menu">+ Add an effect</button>
    ${menuView(session)}`;
}
