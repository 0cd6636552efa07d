import { html } from 'lit/html.js';
import { copyEmbed, exportFilm, exportPicture, exportSteps, printScene, type Size } from '../actions/export.ts';
import { download, savePoster } from '../actions/publish.ts';
import { stepsOf } from '../tools/steps.ts';
import { icon } from './icons.ts';
import type { Screen } from './screen.ts';
import { menu } from './widgets.ts';

const SIZES: Record<string, Size> = {
  'README, 640 wide': { width: 640 },
  'Large, 1600 wide': { width: 1600 },
  'Square post, 1080 × 1080': { width: 1080, height: 1080 },
  'Upright post, 1080 × 1920': { width: 1080, height: 1920 },
};

let chosen = Object.keys(SIZES)[0];

export function exportMenu({ session, tools }: Screen) {
  const choice = (label: string, about: string, action: (size: Size) => unknown) =>
    html`<button
      aria-label=${label}
      aria-description=${about}
      @click=${() => session.notices.attempt(() => action(SIZES[chosen]))}
    >
      <b>${label}</b>${about}
    </button>`;
  const print = () => {
    // The preview itself is printed, so it must show no gizmo.
    tools.pick(undefined, []);
    tools.use('Select');
    return printScene(session);
  };
  const hasSteps = stepsOf(session).length > 1;
  const content = html`<h3>For the web, and for paper</h3>
    <div class="pg-choices">
      ${choice('Website', 'A zip for any static host, which also opens here again', () => download(session))}
      ${choice('Embed code', 'An <iframe> that shows that website in another page', () => copyEmbed(session))}
      ${choice('Save poster', 'What a scene shows while it loads', () => savePoster(session))}
      ${choice('PDF', hasSteps ? 'A booklet with a figure for each step' : 'The scene on a page', print)}
    </div>
    <h3>Pictures and film</h3>
    <label class="pg-shape pg-size">
      Size
      <select class="pg-button" @change=${({ target }: Event) => (chosen = (target as HTMLSelectElement).value)}>
        ${Object.keys(SIZES).map((name) => html`<option ?selected=${name === chosen}>${name}</option>`)}
      </select>
    </label>
    <div class="pg-choices">
      ${choice('Picture', 'What is on screen, as a PNG', (size) => exportPicture(session, size))}
      ${hasSteps ? choice('A picture of each step', 'PNG files in a zip', (size) => exportSteps(session, size)) : ''}
      ${choice('Video', hasSteps ? 'Each step in turn' : 'One turn or cycle, which loops', (size) => exportFilm(session, size))}
      ${choice('GIF', 'The same, for a README or a chat', (size) => exportFilm(session, size, 'image/gif'))}
    </div>`;
  return menu('Export', 'pg-export', html`${icon('poster')} Export`, content);
}
