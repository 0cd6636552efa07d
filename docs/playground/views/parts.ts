import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { attributeOf } from '../catalogue.ts';
import { type Item, lineage } from '../outline.ts';
import { type Branch, isListed, treeOf } from '../parts.ts';
import { modelOf } from '../preview.ts';
import type { Session } from '../session.ts';
import { icon } from './icons.ts';
import { fileName } from '../../../src/loaders/dropped.ts';

/** Of one list. Searching finds the rest. */
const MOST_ROWS = 200;
/** A branch starts open if it is this near the root, or an only child. */
const OPEN_DEPTH = 1;

/** The branches that the reader has opened or closed. */
const toggled = new WeakMap<Branch, boolean>();
let search = '';

const flatten = (branches: Branch[]): Branch[] =>
  branches.flatMap(({ name, children }) => [{ name, children: [] }, ...flatten(children)]);

function modelView(session: Session, item: Item) {
  const { nodes, materials } = treeOf(modelOf(session.elementOf(item))!);
  const { selected } = session;
  const pins = selected && attributeOf(selected.tag, 'anchor');
  const effect = pins ? selected : session.effectOn(item);
  const list = effect?.attributes.get(pins ? 'anchor' : 'parts');

  const branchesView = (branches: Branch[], depth: number): unknown =>
    html`<ul>
      ${branches.slice(0, MOST_ROWS).map((branch) => {
        const { name, children } = branch;
        const isOpen = toggled.get(branch) ?? (depth < OPEN_DEPTH || branches.length === 1);
        const fold = () => (toggled.set(branch, !isOpen), session.changed());
        return html`<li>
          <div class="pg-part">
            ${
              children.length
                ? html`<button aria-label="Inside ${name}" aria-expanded=${isOpen} @click=${fold}>
                    ${icon('fold')}
                  </button>`
                : nothing
            }
            <label title=${name}>
              <input
                type="checkbox"
                .checked=${live(isListed(list, name))}
                @change=${() => session.togglePart(item, name)}
              />
              <span>${name}</span>
            </label>
          </div>
          ${isOpen && children.length ? branchesView(children, depth + 1) : nothing}
        </li>`;
      })}
      ${branches.length > MOST_ROWS ? html`<li class="pg-hint">Search for the other ${branches.length - MOST_ROWS}.</li>` : nothing}
    </ul>`;

  const found = (branches: Branch[]) =>
    search ? flatten(branches).filter(({ name }) => name.toLowerCase().includes(search.toLowerCase())) : branches;
  const section = (title: string, branches: Branch[]) =>
    branches.length
      ? html`<h3>${title}</h3>
          ${branchesView(branches, 0)}`
      : nothing;
  const hint =
    !nodes.length && !materials.length
      ? 'This model has no named parts, so effects cover all of it.'
      : effect
        ? html`Aim <code>${effect.tag}</code> by clicking parts, here or in the picture.`
        : 'Add an effect, then click parts to aim it.';
  const file = fileName(item.attributes.get('src') ?? '').slice(0, 80);
  return html`<p class="pg-hint">${hint}</p>
    ${section(file, found(nodes))} ${section('Materials', found(materials))}`;
}

export function partsView(session: Session) {
  const { elements } = session.preview;
  const models = session.outline.items.filter((item) => modelOf(elements[item.index]) && session.elementOf(item));
  const shown = models.find((model) => lineage(model).includes(session.selected!)) ?? models[0];
  const onSearch = ({ target }: Event) => ((search = (target as HTMLInputElement).value), session.changed());
  return html`<header>
      <h2>Parts</h2>
      <input type="search" placeholder="Search" aria-label="Search the parts" .value=${search} @input=${onSearch} />
    </header>
    <div class="pg-scroll">
      ${shown ? modelView(session, shown) : html`<p class="pg-hint">A model's parts appear here once it has loaded.</p>`}
    </div>`;
}
