// Starts the playground, and ties it to the page: the address, the draft and the theme.
import { render } from 'lit/html.js';
import { openMarkup, readLink } from './actions/open-markup.ts';
import { cancelOpening } from './actions/open.ts';
import { examples } from './examples.ts';
import { listen } from './input.ts';
import { LABEL, loadCatalogue } from './markup/catalogue.ts';
import { Session } from './session.ts';
import './styles/layout.css';
import './styles/controls.css';
import './styles/panels.css';
import './styles/stage.css';
import './styles/trees.css';
import './styles/assembly.css';
import './styles/editor.css';
import { Overlay } from './tools/overlay.ts';
import { Tools } from './tools/tools.ts';
import { pageView } from './views/page.ts';
import { PartsPanel } from './views/parts.ts';
import { Screen } from './views/screen.ts';
import { drafts } from './work/drafts.ts';
import { OwnFiles, releaseFiles } from './work/files.ts';
import { History } from './work/history.ts';

const UNSAVED = 'This browser will not keep all of your draft. Download it before you leave.';

/** Returns a function that saves the draft, and resolves to whether it could. */
function draftSaver({ history, notices }: Session): () => Promise<boolean> {
  let hasWarned = false;
  return async () => {
    try {
      await drafts.save(history);
      hasWarned = false;
      return true;
    } catch {
      // After whatever the change itself has to say.
      if (!hasWarned) setTimeout(() => notices.warn(UNSAVED));
      hasWarned = true;
      return false;
    }
  };
}

function keepDrawn(screen: Screen, signal: AbortSignal): void {
  const { root, session, tools } = screen;
  const parts = new PartsPanel(screen);
  const overlay = new Overlay(session, tools);
  let isQueued = false;
  let selected: number | undefined;
  const draw = () => {
    isQueued = false;
    if (signal.aborted) return;
    render(pageView(screen, parts), root);
    overlay.update();
    if (selected !== session.selected?.index) showInList(root.querySelector('.pg-row[aria-selected=true]'));
    selected = session.selected?.index;
  };
  session.addEventListener('change', () => {
    if (!isQueued) queueMicrotask(draw);
    isQueued = true;
  });
  root.replaceChildren();
  draw();
}

/** Scrolls its list alone, where `scrollIntoView()` would move the page too. */
function showInList(row: HTMLElement | null): void {
  const list = row?.parentElement;
  if (!list) return;
  list.scrollTop = Math.min(
    row.offsetTop,
    Math.max(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight),
  );
}

/** `base` is the site's, which has dist/ and models/. The playground runs until `signal` aborts. */
export async function mount(root: HTMLElement, base: string, signal: AbortSignal): Promise<void> {
  const site = new URL(base, location.href).href;
  const [resumed] = await Promise.all([
    drafts.resume(),
    loadCatalogue(`${site}dist/custom-elements.json`),
    customElements.whenDefined('effect-controls'),
  ]);
  const first = await readLink().catch(() => {});
  if (signal.aborted) return;
  const start = { text: first?.text ?? [...examples.values()][0], files: new OwnFiles() };
  const session = new Session(site, resumed ?? new History([start]));
  const { preview, editor, notices } = session;
  const screen = new Screen(root, session, new Tools(session));

  const save = draftSaver(session);
  session.addEventListener('edit', save);
  const openLink = async () => {
    const { href } = location;
    const link = await readLink();
    if (!link) return;
    openMarkup(session, 'the link', link.text, [], link.warning);
    // The link is in the draft now. Left in the address, a reload would open it over what has been done since.
    if ((await save()) && location.href === href) history.replaceState(history.state, '', href.split('#')[0]);
  };
  addEventListener('hashchange', () => void notices.attempt(openLink), { signal });

  listen(window, screen, signal);
  // A dimension has its text already, so a phone's keyboard stays down.
  screen.tools.addEventListener('placed', () =>
    session.selected?.tag === LABEL ? screen.editSelected() : screen.show('Attributes'),
  );
  preview.onLoad((view) => {
    listen(view, screen, signal);
    // Once the scene has handled one of these, its view may be another.
    for (const type of ['pointerup', 'click', 'dblclick', 'wheel', 'keyup']) {
      view.addEventListener(type, () => setTimeout(() => session.changed()), { capture: true, passive: true });
    }
  });

  const theme = new MutationObserver(() => preview.frame.matchTheme());
  theme.observe(document.documentElement, { attributeFilter: ['class'] });
  signal.addEventListener('abort', () => {
    cancelOpening();
    theme.disconnect();
    editor.destroy();
    releaseFiles();
  });
  await notices.attempt(openLink);
  keepDrawn(screen, signal);
}
