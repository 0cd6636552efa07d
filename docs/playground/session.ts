// The playground's state. The text is the one source: every control changes it, and all else follows.
import type { EditorView, ViewUpdate } from '@codemirror/view';
import { createEditor, revealLine } from './editor.ts';
import { isEffect, isSwitch, SCENE } from './markup/catalogue.ts';
import { type Attributes, changeTo, type Edit, setAttributes } from './markup/edits.ts';
import { type Item, itemAt, type Outline, readOutline, selfAndAncestors } from './markup/outline.ts';
import { sanitise } from './markup/sanitise.ts';
import { withoutScriptTag } from './markup/snippet.ts';
import { Notices } from './notices.ts';
import type { Problem } from './preview/diagnostics.ts';
import { Preview } from './preview/preview.ts';
import type { OwnFiles } from './work/files.ts';
import type { History } from './work/history.ts';

/** In milliseconds: from the last key to the preview, and to the end of one step of Undo. */
const TYPING_PAUSE = 250;
const TYPING_REST = 1000;

interface EditOptions {
  /** See `History.record()`. */
  gesture?: string;
  /** Whether to select the element that the edit writes. */
  selects?: boolean;
  files?: OwnFiles;
}

/**
 * It fires `change` when anything shown has changed, `edit` when the work has, and `reveal` with an item that the author
 * has gone to.
 */
export class Session extends EventTarget {
  readonly editor: EditorView;
  readonly preview: Preview;
  readonly notices = new Notices(() => this.changed());
  outline: Outline = { items: [], warnings: [] };
  /** While the text is half typed, the preview stays as it was and the controls are inert. */
  isIncomplete = false;
  private removed: string[] = [];
  /** An offset in the selected element's text. */
  private selectedAt = 0;
  private typing?: ReturnType<typeof setTimeout>;
  private typedAt = 0;
  private isWriting = false;

  constructor(
    readonly base: string,
    readonly history: History,
  ) {
    super();
    this.editor = createEditor(history.now.text, (update) => this.edited(update));
    this.preview = new Preview(base, () => this.changed());
    // A notice's buttons are about the work as it was.
    this.addEventListener('edit', () => {
      const { actions, progress } = this.notices.current ?? {};
      if (actions && progress === undefined) this.notices.clear();
    });
    this.follow(true);
  }

  get text(): string {
    return this.editor.state.doc.toString();
  }

  get files(): OwnFiles {
    return this.history.now.files;
  }

  /** The first scene, which is the one that the tools work on. */
  get sceneItem(): Item | undefined {
    return this.outline.items.find(({ tag }) => tag === SCENE);
  }

  get selected(): Item | undefined {
    return itemAt(this.outline, this.selectedAt) ?? this.outline.items[0];
  }

  /** Whether the outline has yet to catch up with the text. */
  get isTyping(): boolean {
    return !!this.typing;
  }

  get problems(): Problem[] {
    const { unfinished, warnings, items } = this.outline;
    const own = unfinished ? [unfinished] : [...warnings];
    if (!unfinished && !items.some(({ tag }) => tag === SCENE)) own.push(`There is no <${SCENE}> to draw.`);
    if (this.removed.length) own.push(`Unknown or unsafe, so left out of the preview: ${this.removed.join(', ')}.`);
    return [...own.map((text) => ({ text })), ...this.preview.problems];
  }

  elementOf<T extends Element = HTMLElement>(item?: Item): T | undefined {
    const element = item && this.preview.elements[item.index];
    return element?.localName === item?.tag ? (element as T) : undefined;
  }

  itemOf(element?: EventTarget | null): Item | undefined {
    this.flushTyping();
    return this.isIncomplete ? undefined : this.outline.items[this.preview.elements.indexOf(element as Element)];
  }

  select(item: Item): void {
    this.selectedAt = item.location.startOffset;
    this.reveal(this.selectedAt);
    this.changed();
  }

  /** Puts other work in the place of this, in a way that Undo takes back. */
  open(text: string, files = this.files.recent(), gesture?: string): void {
    this.editor.scrollDOM.scrollTop = 0;
    this.write([{ from: 0, to: this.text.length, insert: text }]);
    this.history.record({ text: this.text, files, isNew: true }, gesture);
    this.worked(true);
  }

  /** `plan` is given the present text, and may look at the outline. */
  edit(plan: (text: string) => Edit | undefined, { gesture, selects, files = this.files }: EditOptions = {}): void {
    this.flushTyping();
    const edit = this.isIncomplete ? [] : plan(this.text);
    if (!edit) return;
    const changes = this.write(edit);
    const [first] = edit;
    if (selects && first) this.selectedAt = changes.mapPos(first.from, -1) + (first.insert ?? '').indexOf('<');
    this.history.record({ text: this.text, files }, gesture);
    this.worked(false, selects ? this.selectedAt : undefined);
  }

  /** Corrects the last edit, within the same step of Undo. */
  amend(edit: Edit): void {
    if (this.history.canMove(1)) return;
    this.write(edit);
    this.history.amend(this.text);
    this.worked();
  }

  setAttributes(element: EventTarget | undefined, attributes: Attributes, gesture?: string): void {
    const item = this.itemOf(element);
    if (item) this.edit((text) => setAttributes(text, item, attributes), { gesture });
  }

  /** Undo, or Redo. */
  undoOrRedo(by: -1 | 1): void {
    if (!this.history.canMove(by)) return;
    const isOtherWork = this.history.move(by);
    const change = changeTo(this.text, this.history.now.text);
    this.write([change]);
    this.notices.clear();
    this.worked(isOtherWork, isOtherWork ? undefined : change.from);
  }

  /** Shows what has been typed, without waiting for the pause. */
  flushTyping(): void {
    if (this.typing) this.follow(false, this.selectedAt);
  }

  changed(): void {
    this.dispatchEvent(new Event('change'));
  }

  private write(edit: Edit) {
    const changes = this.editor.state.changes(edit);
    this.isWriting = true;
    this.editor.dispatch({ changes });
    this.isWriting = false;
    if (edit.length) revealLine(this.editor, changes.mapPos(edit[0].from, -1) + 1);
    return changes;
  }

  private reveal(offset: number): void {
    this.dispatchEvent(new CustomEvent('reveal', { detail: itemAt(this.outline, offset) }));
  }

  private worked(isOtherWork = false, revealAt?: number): void {
    this.dispatchEvent(new Event('edit'));
    this.follow(isOtherWork, revealAt);
  }

  /** Brings the outline and the preview up to date with the text. */
  private follow(isOtherWork = false, revealAt?: number): void {
    clearTimeout(this.typing);
    this.typing = undefined;
    const { unfinished, items } = (this.outline = readOutline(this.text));
    this.isIncomplete = !!unfinished || !items.some(({ tag }) => tag === SCENE);
    const { body, removed } = sanitise(withoutScriptTag(this.text));
    this.removed = this.isIncomplete ? [] : removed;
    if (isOtherWork || !this.isIncomplete) this.preview.show(body, this.files, isOtherWork);
    if (isOtherWork) {
      const isSwitched = (item: Item) => selfAndAncestors(item).some(({ tag }) => isSwitch(tag));
      const first = items.find((item) => isEffect(item.tag) && !isSwitched(item)) ?? items[1];
      this.selectedAt = first?.location.startOffset ?? 0;
    }
    if (revealAt !== undefined && !this.isIncomplete) this.reveal(revealAt);
    this.changed();
  }

  private edited({ docChanged, changes, selectionSet, state }: ViewUpdate): void {
    if (this.isWriting) return void (this.selectedAt = changes.mapPos(this.selectedAt, 1));
    if (!docChanged && !selectionSet) return;
    this.selectedAt = state.selection.main.head;
    if (!docChanged || performance.now() - this.typedAt > TYPING_REST) this.history.endGesture();
    if (docChanged) {
      this.typedAt = performance.now();
      this.history.record({ text: this.text, files: this.files }, 'typing');
      this.dispatchEvent(new Event('edit'));
      clearTimeout(this.typing);
      this.typing = setTimeout(() => this.flushTyping(), TYPING_PAUSE);
    } else if (!this.typing) {
      this.reveal(this.selectedAt);
      this.changed();
    }
  }
}
