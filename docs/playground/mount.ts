// Starts the playground, and ties it to the page: the address, dropped files and the theme.
import { render } from 'lit/html.js';
import { attempt, openFiles, openLink } from './actions.ts';
import { loadCatalogue } from './catalogue.ts';
import { readDrop } from './files.ts';
import { playgroundHash } from './link.ts';
import { Session } from './session.ts';
import './styles/layout.css';
import './styles/panels.css';
import './styles/trees.css';
import './styles/editor.css';
import { pageView } from './views/page.ts';

/** In milliseconds. Safari refuses more frequent changes of address. */
const ADDRESS_PAUSE = 500;

function acceptDrops(view: Window, root: HTMLElement, session: Session, signal: AbortSignal): void {
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    // Otherwise the editor would paste the file, or the browser open it.
    event.preventDefault();
    event.stopPropagation();
    root.classList.toggle('pg-dragging', event.type === 'dragover');
    if (event.type === 'drop')
      void attempt(session, async () => openFiles(session, await readDrop(event.dataTransfer!)));
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const)
    view.addEventListener(type, onDrag, { signal, capture: true });
}

/** The address is always a link to the work, so a reload loses none of it. */
function keepAddress(session: Session, signal: AbortSignal): void {
  let timer: ReturnType<typeof setTimeout>;
  const { pathname } = location;
  const write = () =>
    pathname !== location.pathname || history.replaceState(history.state, '', playgroundHash(session.text));
  session.addEventListener('edit', () => {
    clearTimeout(timer);
    timer = setTimeout(() => void attempt(session, write), ADDRESS_PAUSE);
  });
  addEventListener('hashchange', () => void attempt(session, openLink), { signal });
}

/** `base` is the site's, which has dist/ and models/. The playground runs until `signal` aborts. */
export async function mount(root: HTMLElement, base: string, signal: AbortSignal): Promise<void> {
  const site = new URL(base, location.href).href;
  await Promise.all([loadCatalogue(`${site}dist/custom-elements.json`), customElements.whenDefined('effect-controls')]);
  if (signal.aborted) return;
  const session = new Session(site);
  const { preview, editor } = session;

  const draw = () => render(pageView(session), root);
  let isQueued = false;
  session.addEventListener('change', () => {
    if (!isQueued) queueMicrotask(() => ((isQueued = false), draw()));
    isQueued = true;
  });
  preview.addEventListener('ready', () => {
    const view = preview.frame.contentWindow!;
    acceptDrops(view, root, session, signal);
    view.addEventListener('effect-click', ({ target, part }) => {
      const item = session.itemOf(target);
      if (item && part) session.togglePart(item, part);
      else if (item) session.select(item);
    });
    // A turn of the camera ends with one of these, and then its view can be kept.
    for (const type of ['pointerup', 'wheel', 'keyup']) view.addEventListener(type, () => session.changed(), true);
  });

  const theme = new MutationObserver(() => preview.matchTheme());
  theme.observe(document.documentElement, { attributeFilter: ['class'] });
  signal.addEventListener('abort', () => {
    theme.disconnect();
    editor.destroy();
    session.files.clear();
  });

  root.replaceChildren();
  acceptDrops(window, root, session, signal);
  await attempt(session, openLink);
  keepAddress(session, signal);
}
