import { html } from 'lit/html.js';
import { add, addToParts, containerFor } from '../markup/arrange.ts';
import { catalogue, isEffect, LABEL, SCENE, isSwitch, summaryOf, takesParts } from '../markup/catalogue.ts';
import { insert, formatElement } from '../markup/edits.ts';
import type { Item } from '../markup/outline.ts';
import { listOf } from '../markup/part-lists.ts';
import { nextSteps, onlyInside } from '../markup/starters.ts';
import { containerOf } from '../tools/steps.ts';
import { fileName } from '../work/file-kinds.ts';
import { decoded } from '../work/files.ts';
import type { Screen } from './screen.ts';
import { arrangeButtons, menu } from './widgets.ts';

/** The rest of a longer scene is reached through the HTML. */
const MOST_ROWS = 300;

const ACTIONS = {
  up: 'Move up',
  down: 'Move down',
  out: 'Take out of its parent',
  in: 'Nest in the element above',
  remove: 'Remove',
};

const detailOf = ({ attributes, textNodes }: Item) =>
  (
    decoded(fileName(attributes.get('src') ?? '')) ||
    textNodes[0]?.text ||
    ['shape', 'parts', 'anchor', 'attribute', 'checked', 'unchecked'].map((name) => attributes.get(name)).find(Boolean)
  )?.slice(0, 80);

/** With parts picked, what is added is about them. */
function addElement(screen: Screen, tag: string): void {
  const { session, tools } = screen;
  const { picked, model } = tools;
  const plan = (text: string) => {
    if (picked.length && tag === LABEL) {
      const label = formatElement(LABEL, { anchor: picked[0], leader: '' }, 'Label');
      return insert(text, label, 'into', containerOf(session, model!));
    }
    if (picked.length && takesParts(tag)) return addToParts(text, tag, containerOf(session, model!), listOf(picked));
    return session.selected && add(text, tag, session.selected);
  };
  session.edit(plan, { selects: true });
  tools.pick(undefined, []);
  tools.tool = 'Select';
  if (nextSteps[tag] && !picked.length) session.notices.tell(nextSteps[tag]);
  screen.editSelected();
}

function addMenu(screen: Screen) {
  const fits = (tag: string) => !onlyInside[tag] || containerFor(tag, screen.session.selected);
  const group = (title: string, belongs: (tag: string) => boolean) =>
    html`<h3>${title}</h3>
      <div class="pg-choices">
        ${[...catalogue.keys()]
          .filter((tag) => belongs(tag) && fits(tag))
          .map(
            (tag) =>
              html`<button value=${tag} @click=${() => addElement(screen, tag)}>
                <code>${tag}</code>${summaryOf(tag)}
              </button>`,
          )}
      </div>`;
  const isCompanion = (tag: string) => !isEffect(tag) && tag !== SCENE && !isSwitch(tag);
  const content = html`${group('Effects', isEffect)} ${group('Meshes and companions', isCompanion)}`;
  return menu('Add an effect', 'pg-strong pg-add', '+ Add an effect', content);
}

/** The list is one stop for Tab. The arrow keys go along it, and Enter goes on to the element's controls. */
export function elementsView(screen: Screen) {
  const { session } = screen;
  const { selected, outline } = session;
  const items = outline.items.slice(0, MOST_ROWS);
  const onKey = (event: KeyboardEvent) => {
    const at = selected?.index ?? 0;
    const next = items[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: items.length - 1 }[event.key] ?? -1];
    if (next) session.select(next);
    else if (event.key === 'Enter') screen.editSelected();
    else if (!event.key.startsWith('Arrow')) return;
    event.preventDefault();
  };
  const row = (item: Item) =>
    html`<li
      id="pg-element-${item.index}"
      class="pg-row"
      role="treeitem"
      style="--depth: ${item.depth}"
      aria-level=${item.depth + 1}
      aria-selected=${item === selected}
      @click=${() => session.select(item)}
      @dblclick=${() => screen.editSelected()}
    >
      <code>${item.tag}</code><small>${detailOf(item)}</small>
    </li>`;

  return html`<header>
      <h2>Elements</h2>
      <div role="group" aria-label="Arrange the selected element">${arrangeButtons(session, selected, ACTIONS)}</div>
    </header>
    <ul
      class="pg-scroll"
      role="tree"
      tabindex="0"
      aria-label="Elements"
      aria-activedescendant="pg-element-${selected?.index}"
      @keydown=${onKey}
    >
      ${items.map(row)}
    </ul>
    ${addMenu(screen)}`;
}
