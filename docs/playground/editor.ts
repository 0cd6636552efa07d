import { html } from '@codemirror/lang-html';
import { syntaxHighlighting } from '@codemirror/language';
import { EditorState, Transaction } from '@codemirror/state';
import type { ViewUpdate } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';
import { catalogue } from './markup/catalogue.ts';

/** CodeMirror, completing the package's tags, attributes and choices. Its colours are in editor.css. */
export function createEditor(doc: string, onUpdate: (update: ViewUpdate) => void): EditorView {
  const extraTags = Object.fromEntries(
    [...catalogue].map(([tag, { attributes }]) => [
      tag,
      { attrs: Object.fromEntries(attributes.map(({ name, choices }) => [name, choices ?? null])) },
    ]),
  );
  return new EditorView({
    doc,
    extensions: [
      basicSetup,
      // The playground's own history covers the files too, and outlasts a reload.
      EditorState.transactionExtender.of(() => ({ annotations: Transaction.addToHistory.of(false) })),
      html({ extraTags }),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'HTML' }),
      EditorView.updateListener.of(onUpdate),
    ],
  });
}

/** Scrolls the editor alone, where its own `scrollIntoView` would move the page too. */
export function revealLine(editor: EditorView, offset: number): void {
  editor.requestMeasure({
    key: revealLine,
    read: () => [editor.lineBlockAt(Math.min(offset, editor.state.doc.length)), editor.scrollDOM.clientHeight] as const,
    write([{ top, bottom }, height], { scrollDOM }) {
      if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + height) scrollDOM.scrollTop = top - height / 3;
    },
  });
}
