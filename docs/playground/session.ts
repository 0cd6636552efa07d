// The playground's state. The editor's text is the one source: every control changes it, and all else follows.
import type { ViewUpdate } from '@codemirror/view';
import type { NodeElement } from '../../src/dom/node-element.ts';
import { attributeOf, isEffect, SCENE, takesParts } from './catalogue.ts';
import type { Complaint } from './complaints.ts';
import { createEditor } from './editor.ts';
import { type Edit, setAttribute } from './edits.ts';
import { OwnFiles } from './files.ts';
import { type Item, itemAt, lineage, type Outline, readOutline } from './outline.ts';
import { isListed, toggleName } from './parts.ts';
import { Preview } from './preview.ts';
import { sanitise } from './sanitise.ts';
import { withoutScriptTag } from './snippet.ts';

/** In milliseconds, from the last key to the preview. */
const TYPING_PAUSE = 250;

export class Session extends EventTarget {
  readonly files = new OwnFiles();
  readonly editor = createEditor((update) => this.edited(update));
  readonly preview: Preview;
  outline: Outline = { items: [], warnings: [] };
  /** While the text is half typed, the last picture stays and the controls rest. */
  isHeld = false;
  /** The outcome of the last action. An error stays until it is dismissed. */
  notice?: { text: string; isError?: boolean };
  /** The panel in view on a narrow screen. */
  tab = 'Elements';
  private removed: string[] = [];
  /** An offset in the selected element's text. */
  private selectedAt = 0;
  private typing?: ReturnType<typeof setTimeout>;
  private fading?: ReturnType<typeof setTimeout>;

  /** It fires `change` when anything shown has changed, and `edit` when the text has. */
  constructor(readonly base: string) {
    super();
    this.preview = new Preview(base, this.files);
    this.preview.addEventListener('change', () => this.changed());
  }

  get text(): string {
    return this.editor.state.doc.toString();
  }

  get selected(): Item | undefined {
    return itemAt(this.outline, this.selectedAt) ?? this.outline.items[0];
  }

  get problems(): Complaint[] {
    const { unfinished, warnings, items } = this.outline;
    const own = unfinished ? [unfinished] : [...warnings];
    if (!items.some(({ tag }) => tag === SCENE)) own.push(`There is no <${SCENE}> to draw.`);
    if (this.removed.length) own.push(`Unknown or unsafe, so left out of the preview: ${this.removed.join(', ')}.`);
    return [...own.map((text) => ({ level: 'warn' as const, text })), ...this.preview.problems];
  }

  elementOf(item?: Item): Element | undefined {
    const element = item && this.preview.elements[item.index];
    return element?.localName === item?.tag ? element : undefined;
  }

  itemOf(element?: EventTarget | null): Item | undefined {
    return this.outline.items[this.preview.elements.indexOf(element as Element)];
  }

  select(item: Item): void {
    this.selectedAt = item.location.startOffset;
    this.changed();
  }

  /** Replaces the text, in a way that Undo takes back. */
  open(text: string): void {
    this.editor.dispatch({ changes: { from: 0, to: this.text.length, insert: text }, selection: { anchor: 0 } });
    this.preview.forgetHosts();
    this.follow(true);
    const { items } = this.outline;
    const first = items.find(({ tag }) => isEffect(tag)) ?? items[1];
    if (first) this.select(first);
  }

  /** Changes the selected element's place, and selects what the edit wrote. */
  arrange(plan: (text: string, selected: Item) => Edit | undefined): void {
    if (this.typing) this.follow();
    const edit = this.selected && plan(this.text, this.selected);
    if (!edit) return;
    const changes = this.editor.state.changes(edit);
    const [{ from, insert = '' }] = edit;
    this.editor.dispatch({ changes });
    this.selectedAt = changes.mapPos(from, -1) + insert.indexOf('<');
    this.follow();
  }

  setAttribute(element: Element | undefined, name: string, value: string | null): void {
    if (this.typing) this.follow();
    const item = this.itemOf(element);
    if (!item || this.isHeld) return;
    this.editor.dispatch({ changes: setAttribute(this.text, item, name, value) });
    this.follow();
  }

  /** The effect that a click on one of this model's parts aims: the selected one if it covers it, or the nearest. */
  effectOn(model: Item): Item | undefined {
    const effects = lineage(model).filter(({ tag }) => takesParts(tag));
    return effects.find((effect) => effect === this.selected) ?? effects[0];
  }

  togglePart(model: Item, name: string): void {
    const { selected } = this;
    if (selected && attributeOf(selected.tag, 'anchor')) {
      this.setAttribute(this.elementOf(selected), 'position', null);
      return this.setAttribute(this.elementOf(selected), 'anchor', name);
    }
    const effect = this.effectOn(model);
    if (!effect) return this.tell(`That is “${name}”. Add an effect, then click a part to aim the effect at it.`);
    const before = effect.attributes.get('parts');
    const list = toggleName(before, name, (this.elementOf(model) as NodeElement).partNames);
    this.select(effect);
    this.setAttribute(this.elementOf(effect), 'parts', list);
    const outcome = !list
      ? 'covers the whole model again'
      : `${isListed(before, name) ? 'leaves' : 'is aimed at'} “${name}”`;
    this.tell(`<${effect.tag}> ${outcome}.`);
  }

  tell(text?: string, isError?: boolean): void {
    this.notice = text ? { text, isError } : undefined;
    clearTimeout(this.fading);
    if (text && !isError) this.fading = setTimeout(() => this.tell(), 2500 + text.length * 60);
    this.changed();
  }

  changed(): void {
    this.dispatchEvent(new Event('change'));
  }

  /** Brings the outline and the preview up to date with the text. */
  follow(fresh = false): void {
    clearTimeout(this.typing);
    this.typing = undefined;
    this.outline = readOutline(this.text);
    const { unfinished, items } = this.outline;
    this.isHeld = !fresh && (!!unfinished || !items.some(({ tag }) => tag === SCENE));
    const { body, removed } = sanitise(withoutScriptTag(this.text));
    this.removed = this.isHeld ? [] : removed;
    if (!this.isHeld) this.preview.show(body, fresh);
    this.changed();
  }

  private edited({ docChanged, changes, transactions, state }: ViewUpdate): void {
    const isTyped = transactions.some((each) => ['select', 'input', 'delete'].some((kind) => each.isUserEvent(kind)));
    this.selectedAt = isTyped ? state.selection.main.head : changes.mapPos(this.selectedAt, 1);
    if (docChanged) {
      clearTimeout(this.typing);
      this.typing = setTimeout(() => this.follow(), TYPING_PAUSE);
      this.dispatchEvent(new Event('edit'));
    } else if (isTyped && !this.typing) this.changed();
  }
}
