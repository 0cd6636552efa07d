// The tree of parts. Only the rows in sight are in the page, and the whole tree is one stop for Tab.
import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { LABEL } from '../markup/catalogue.ts';
import type { EffectMesh } from '../preview/elements.ts';
import { coveredBy } from '../tools/tools.ts';
import { listSwitches } from './assembly.ts';
import { icon } from './icons.ts';
import { PartRows, type Row } from './part-rows.ts';
import type { Screen } from './screen.ts';

/** More than the tallest window shows. */
const ROWS_DRAWN = 72;
const ROWS_ABOVE = 10;

export class PartsPanel {
  /** A search, and what is unfolded, last as long as their model. */
  private readonly trees = new WeakMap<object, PartRows>();
  private rows?: PartRows;
  private first = 0;
  private ticks: { rows?: PartRows; list?: string; selectors: Set<string> } = { selectors: new Set() };

  constructor(private readonly screen: Screen) {
    screen.tools.addEventListener('reveal', (event) => {
      this.follow()?.reveal((event as CustomEvent<string>).detail);
      screen.session.changed();
      queueMicrotask(() => this.scrollToActive());
    });
  }

  view() {
    const { session, tools } = this.screen;
    const rows = this.follow();
    const search = ({ target }: Event) => {
      rows!.find((target as HTMLInputElement).value);
      this.scrollToStart();
      session.changed();
    };
    const found = rows?.search.trim() ? rows.shown.map(({ selector }) => selector) : undefined;
    const canTickAll =
      found && tools.targeted?.tag !== LABEL && found.filter((one) => !this.ticks.selectors.has(one)).length > 1;
    return html`<header>
        <h2>Parts</h2>
        <input
          type="search"
          placeholder="Search"
          aria-label="Search the parts"
          ?disabled=${!rows}
          .value=${live(rows?.search ?? '')}
          @input=${search}
        />
      </header>
      <p class="pg-hint" role="status">
        ${!rows ? "A model's parts appear here once it has loaded." : nothing}
        ${found?.length === 0 ? `No part has “${rows!.search.trim()}” in its name.` : nothing}
        ${found?.length ? `${found.length} found.` : nothing}
        ${canTickAll ? html`<button @click=${() => tools.toggle(tools.model!, found)}>Tick them all</button>` : nothing}
      </p>
      ${this.treeView(rows?.shown ?? [])} ${listSwitches(this.screen)}`;
  }

  private follow(): PartRows | undefined {
    const { session, tools } = this.screen;
    const element = session.elementOf<EffectMesh>(tools.model);
    if (element && !this.trees.has(element.partTree)) this.trees.set(element.partTree, new PartRows(element));
    const rows = element && this.trees.get(element.partTree);
    if (rows !== this.rows) this.scrollToStart();
    const { list } = tools;
    if (rows !== this.ticks.rows || list !== this.ticks.list) {
      const selectors = element ? coveredBy(element, list) : new Set<string>();
      this.ticks = { rows, list, selectors };
    }
    return (this.rows = rows);
  }

  private treeView(shown: Row[]) {
    const { rows, first } = this;
    const isFlat = !!rows?.search.trim();
    const rowView = (row: Row, at: number) => {
      const folds = row.isOpen !== undefined && !isFlat;
      const fold = (event: Event) => {
        event.stopPropagation();
        rows!.fold(row, !row.isOpen);
        this.screen.session.changed();
      };
      return html`<div
        id="pg-part-${first + at}"
        class="pg-part ${row === rows!.active ? 'pg-active' : ''}"
        role="treeitem"
        title=${row.label}
        style="--at: ${first + at}; --depth: ${isFlat ? 0 : row.depth}"
        aria-level=${isFlat ? 1 : row.depth + 1}
        aria-expanded=${folds ? String(row.isOpen) : nothing}
        aria-checked=${row.selector ? String(this.ticks.selectors.has(row.selector)) : nothing}
        @click=${() => this.choose(row)}
      >
        <i @click=${folds ? fold : nothing}>${folds ? icon('fold') : nothing}</i><span>${row.label}</span>
      </div>`;
    };
    return html`<div
      class="pg-scroll pg-tree"
      role="tree"
      aria-label="Parts"
      aria-activedescendant=${shown.length ? `pg-part-${shown.indexOf(rows!.active!)}` : nothing}
      tabindex=${shown.length ? 0 : -1}
      style="--rows: ${shown.length}"
      @scroll=${() => this.scrolled()}
      @keydown=${(event: KeyboardEvent) => this.onKey(event)}
    >
      ${shown.slice(first, first + ROWS_DRAWN).map(rowView)}
    </div>`;
  }

  private choose(row: Row): void {
    const { session, tools } = this.screen;
    this.rows!.active = row;
    if (row.selector) tools.toggle(tools.model!, [row.selector]);
    else this.rows!.fold(row, !row.isOpen);
    session.changed();
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key === ' ' || event.key === 'Enter') this.choose(this.rows!.active!);
    else if (!this.rows!.step(event.key)) return;
    event.preventDefault();
    this.scrollToActive();
    this.screen.session.changed();
  }

  private get box(): HTMLElement | null {
    return this.screen.root.querySelector('.pg-tree');
  }

  private get rowHeight(): number {
    return parseFloat(getComputedStyle(this.box!).getPropertyValue('--row'));
  }

  private scrolled(): void {
    const first = Math.max(Math.floor(this.box!.scrollTop / this.rowHeight) - ROWS_ABOVE, 0);
    if (first !== this.first) this.screen.session.changed();
    this.first = first;
  }

  private scrollToStart(): void {
    this.box?.scrollTo(0, (this.first = 0));
  }

  private scrollToActive(): void {
    const { box, rows, rowHeight } = this;
    const top = (rows?.shown.indexOf(rows.active!) ?? 0) * rowHeight;
    box!.scrollTop = Math.min(top, Math.max(box!.scrollTop, top + rowHeight - box!.clientHeight));
    this.scrolled();
  }
}
