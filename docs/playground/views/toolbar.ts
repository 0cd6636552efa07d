import { html, nothing } from 'lit/html.js';
import { openFiles } from '../actions/open.ts';
import { copySnippet, download, savePoster, shareLink } from '../actions/publish.ts';
import { examples } from '../examples.ts';
import { readOutline } from '../markup/outline.ts';
import type { Session } from '../session.ts';
import type { Draft } from '../work/drafts.ts';
import { readChosen } from '../work/incoming.ts';
import { icon, type IconName } from './icons.ts';
import type { Screen } from './screen.ts';
import { menu } from './widgets.ts';

const altOf = (text: string) => readOutline(text).items[0]?.attributes.get('alt') || 'A scene';
const summaries = new Map<string, string>();

/** What other tabs and visits have left, as of the menu's last opening. */
let earlier: { draft: Draft; title: string }[] = [];

function examplesMenu({ session }: Screen) {
  const { drafts } = session;
  const open: Session['open'] = (text, files) => {
    session.open(text, files);
    session.notices.tell('Undo brings back what was here before.');
  };
  const resume = async (draft: Draft) => {
    const { text, files } = (await drafts.read(draft)).now;
    open(text, files);
  };
  const look = () => {
    for (const [title, markup] of examples) summaries.set(title, altOf(markup));
    const texts = new Set([session.text, ...examples.values()]);
    earlier = drafts.others.flatMap((draft) => {
      const { text } = draft.steps[draft.at];
      return texts.size < texts.add(text).size ? { draft, title: altOf(text) } : [];
    });
    session.changed();
  };
  const when = ({ savedAt }: Draft) =>
    new Date(savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const content = html`<h3>Examples</h3>
    <div class="pg-choices">
      ${[...examples].map(
        ([title, markup]) =>
          html`<button value=${title} @click=${() => open(markup)}><b>${title}</b>${summaries.get(title)}</button>`,
      )}
    </div>
    ${
      earlier.length
        ? html`<h3>Your earlier work</h3>
            <div class="pg-choices">
              ${earlier.map(({ draft, title }) => html`<button @click=${() => resume(draft)}><b>${title}</b>${when(draft)}</button>`)}
            </div>`
        : nothing
    }`;
  return menu('Examples and earlier work', 'pg-examples', 'Examples', content, look);
}

export function toolbarView(screen: Screen) {
  const { session } = screen;
  const openChosen = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const chosen = [...input.files!];
    // Choosing the same file again, after a new export, must count too.
    input.value = '';
    if (chosen.length) void session.notices.attempt(async () => openFiles(session, await readChosen(chosen)));
  };
  const output = (name: IconName, label: string, short: string, action: (session: Session) => unknown) =>
    html`<button
      class="pg-button ${action === download ? 'pg-primary' : ''}"
      aria-label=${label}
      data-short=${short}
      @click=${() => session.notices.attempt(() => action(session))}
    >
      ${icon(name)}<span>${label}</span>
    </button>`;

  return html`<div class="pg-toolbar">
    <label
      class="pg-button pg-strong"
      title="GLB, glTF, OBJ or STL, with its textures. Or an .hdr, to light the scene."
    >
      ${icon('open')} Open your model <input type="file" multiple @change=${openChosen} />
    </label>
    <label class="pg-button pg-wide-only">
      ${icon('folder')} Open a folder <input type="file" webkitdirectory @change=${openChosen} />
    </label>
    ${examplesMenu(screen)}
    <p><span>Or drop files anywhere. They never leave your browser.</span></p>
    <div class="pg-outputs">
      ${output('poster', 'Save poster', 'Poster', savePoster)} ${output('link', 'Share link', 'Link', shareLink)}
      ${output('copy', 'Copy snippet', 'Snippet', copySnippet)} ${output('download', 'Download', 'Download', download)}
    </div>
  </div>`;
}
