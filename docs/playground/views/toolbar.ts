import { html, nothing } from 'lit/html.js';
import { openFiles } from '../actions/open.ts';
import { copySnippet, download, shareLink } from '../actions/publish.ts';
import { fileReferences } from '../actions/scene-files.ts';
import { examples } from '../examples.ts';
import { readOutline } from '../markup/outline.ts';
import type { Session } from '../session.ts';
import { toHistory } from '../work/draft-format.ts';
import { drafts } from '../work/drafts.ts';
import type { Work } from '../work/history.ts';
import { readChosen } from '../work/incoming.ts';
import { exportMenu } from './export.ts';
import { icon, type IconName } from './icons.ts';
import type { Screen } from './screen.ts';
import { menu } from './widgets.ts';

const altOf = (text: string) => readOutline(text).items[0]?.attributes.get('alt') || 'A scene';
const summaries = new Map<string, string>();

const MOST_EARLIER = 24;

/** What has been replaced here, or left in other tabs and visits, as of the menu's last opening. */
let earlier: { title: string; when: string; read: () => Work | Promise<Work> }[] = [];

/** The last state of each piece of work in a history, newest first. */
const endsOf = (steps: { isNew?: boolean }[]) =>
  [...steps.keys()].filter((at) => !steps[at + 1] || steps[at + 1].isNew).reverse();

function examplesMenu({ session }: Screen) {
  const { history } = session;
  const open: Session['open'] = (text, files) => {
    session.open(text, files);
    session.notices.tell('Undo brings back what was here before.');
  };
  // It must show the site's models, though the author has one of the same name.
  const openExample = (markup: string) =>
    open(markup, session.files.recent().without(fileReferences(markup).map(({ url }) => url)));
  const resume = async (read: () => Work | Promise<Work>) => {
    const { text, files } = await read();
    open(text, files);
  };
  const look = () => {
    for (const [title, markup] of examples) summaries.set(title, altOf(markup));
    const texts = new Set([session.text, ...examples.values()]);
    const own = endsOf(history.steps).map((at) => {
      const work = history.steps[at];
      return { text: work.text, when: 'In this tab', read: () => work };
    });
    const others = drafts.others.flatMap((draft) =>
      [draft.at, ...endsOf(draft.steps)].map((at) => ({
        text: draft.steps[at].text,
        when: new Date(draft.savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }),
        read: async () => (await toHistory(draft)).steps[at],
      })),
    );
    earlier = [...own, ...others]
      .filter(({ text }) => !texts.has(text) && texts.add(text))
      .slice(0, MOST_EARLIER)
      .map((work) => ({ ...work, title: altOf(work.text) }));
    session.changed();
  };
  const content = html`<h3>Examples</h3>
    <div class="pg-choices">
      ${[...examples].map(
        ([title, markup]) =>
          html`<button value=${title} @click=${() => openExample(markup)}>
            <b>${title}</b>${summaries.get(title)}
          </button>`,
      )}
    </div>
    ${
      earlier.length
        ? html`<h3>Your earlier work</h3>
            <div class="pg-choices">
              ${earlier.map(({ title, when, read }) => html`<button @click=${() => resume(read)}><b>${title}</b>${when}</button>`)}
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
    if (chosen.length) void session.notices.attempt(() => openFiles(session, readChosen(chosen)));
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
      title="A model or Unity shader with its textures, a STEP file, a zip that you downloaded here, or an .hdr to light the scene."
    >
      ${icon('open')} Open your model <input type="file" multiple @change=${openChosen} />
    </label>
    <label class="pg-button pg-wide-only">
      ${icon('folder')} Open a folder <input type="file" webkitdirectory @change=${openChosen} />
    </label>
    ${examplesMenu(screen)}
    <p><span>Or drop files anywhere. They never leave your browser.</span></p>
    <div class="pg-outputs">
      ${exportMenu(screen)} ${output('link', 'Share link', 'Link', shareLink)}
      ${output('copy', 'Copy snippet', 'Snippet', copySnippet)} ${output('download', 'Download', 'Download', download)}
    </div>
  </div>`;
}
