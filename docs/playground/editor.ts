import { html } from '@codemirror/lang-html';
import { syntaxHighlighting } from '@codemirror/language';
import type { ViewUpdate } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';
import { catalogue } from './catalogue.ts';

/** CodeMirror, completing the package's tags, attributes and choices. Its colours are in editor.css. */
export function createEditor(onUpdate: (update: ViewUpdate) => void): EditorView {
  const extraTags = Object.fromEntries(
    [...catalogue].map(([tag, { attributes }]) => [
      tag,
      { attrs: Object.fromEntries(attributes.map(({ name, choices }) => [name, choices ?? null])) },
    ]),
  );
  return new EditorView({
    extensions: [
      basicSetup,
      html({ extraTags }),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'HTML' }),
      EditorView.updateListener.of(onUpdate),
    ],
  });
}
