import { html } from 'lit/html.js';
import { attempt, copySnippet, openFiles, savePoster, shareLink } from '../actions.ts';
import { examples } from '../examples.ts';
import { readChosen } from '../files.ts';
import type { Session } from '../session.ts';
import { icon } from './icons.ts';

export function toolbarView(session: Session) {
  const openExample = ({ target }: Event) => {
    const select = target as HTMLSelectElement;
    session.open(examples.get(select.value)!);
    session.tell();
    select.selectedIndex = 0;
  };
  const openChosen = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    void attempt(session, () => openFiles(session, readChosen(input.files!)));
    // Choosing the same file again, after a new export, must count too.
    input.value = '';
  };
  const run = (action: (session: Session) => unknown) => () => attempt(session, action);

  return html`<div class="pg-toolbar">
    <label class="pg-button pg-strong" title="GLB, glTF, OBJ or STL. Choose its textures with it.">
      ${icon('open')} Open your model <input type="file" multiple @change=${openChosen} />
    </label>
    <label class="pg-button pg-wide-only">
      ${icon('folder')} Open a folder <input type="file" webkitdirectory @change=${openChosen} />
    </label>
    <select class="pg-button" aria-label="Examples" @change=${openExample}>
      <option hidden>Examples</option>
      ${[...examples.keys()].map((title) => html`<option>${title}</option>`)}
    </select>
    <p>Or drop files anywhere. They never leave your browser.</p>
    <div class="pg-outputs">
      <button class="pg-button" @click=${run(savePoster)}>${icon('poster')} Save poster</button>
      <button class="pg-button" @click=${run(shareLink)}>${icon('link')} Share link</button>
      <button class="pg-button pg-primary" @click=${run(copySnippet)}>${icon('copy')} Copy snippet</button>
    </div>
  </div>`;
}
