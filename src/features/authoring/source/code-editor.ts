// The one file that brings CodeMirror, and so is fetched only for a source that is editable.
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { EditorState, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers, WidgetType } from '@codemirror/view';
import type { ShaderLanguage } from '../../../core/index.ts';
import type { Code, Mistake } from './listing.ts';
import { tokensOf } from './tokens.ts';

class Message extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('div'), { className: 'mistake', textContent: this.text });
  }
}

const setMarks = StateEffect.define<DecorationSet>();

const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const highlighting = (language: ShaderLanguage) =>
  EditorView.decorations.compute(['doc'], ({ doc }) =>
    Decoration.set(
      tokensOf(doc.toString(), language).map(({ from, to, kind }) => Decoration.mark({ class: kind }).range(from, to)),
    ),
  );

/** Seen from the page, a key comes from `<effect-source>` and not from a field, so `/` would open its search. */
function keepTyping(event: KeyboardEvent): void {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (!isShortcut && event.key !== 'Tab' && event.key !== 'Escape') event.stopPropagation();
}

/**
 * The browser's own scrolling obeys the page's `scroll-padding`, which keeps the caret clear of a sticky header or
 * picture. CodeMirror's does not. Returns false, so that CodeMirror still does its part.
 */
function revealCaret(view: EditorView): boolean {
  const { node } = view.domAtPos(view.state.selection.main.head);
  const line = (node instanceof Element ? node : node.parentElement)?.closest('.cm-line');
  if (view.hasFocus) line?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  return false;
}

/** Tab is left to the page, so that the keyboard is never trapped. */
export class CodeEditor implements Code {
  private readonly view: EditorView;

  constructor(parent: Element, label: string, doc: string, language: ShaderLanguage, onEdit: (text: string) => void) {
    this.view = new EditorView({
      parent,
      doc,
      // In a shadow root its styles are a constructed sheet, which passes any Content-Security-Policy.
      root: parent.getRootNode() as ShadowRoot,
      extensions: [
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        highlighting(language),
        EditorView.scrollHandler.of(revealCaret),
        EditorView.domEventHandlers({ keyup: ({ key }, view) => key === 'Tab' && revealCaret(view) }),
        marks,
        EditorState.languageData.of(() => [{ commentTokens: { line: '//' } }]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label, 'aria-describedby': 'status', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
      ],
    });
    for (const type of ['keydown', 'keypress', 'keyup'] as const) this.view.dom.addEventListener(type, keepTyping);
  }

  setText(insert: string): void {
    const { view } = this;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
  }

  mark(mistake?: Mistake): void {
    const { view } = this;
    const { doc } = view.state;
    const line = mistake?.line ? doc.line(Math.min(mistake.line, doc.lines)) : undefined;
    const ranges = line && [
      Decoration.line({ class: 'wrong' }).range(line.from),
      Decoration.widget({ widget: new Message(mistake!.text), block: true, side: 1 }).range(line.to),
    ];
    view.dispatch({ effects: setMarks.of(Decoration.set(ranges ?? [], true)) });
    view.contentDOM.setAttribute('aria-invalid', String(!!mistake && !mistake.isWarning));
  }

  destroy(): void {
    this.view.destroy();
  }
}
