import { addChild, addStyles, BADGE, Diagnostics, type LiveScene, type Plugin, Poster } from '../../core/index.ts';
import { FileRetries } from './file-retries.ts';

const STYLES =
  `#note{${BADGE}position:absolute;inset:10px 10px auto;width:fit-content;max-width:min(36em,100% - 20px);` +
  'max-height:calc(100% - 20px);padding:7px 12px 7px 28px;border-radius:10px;' +
  'white-space:pre-line;overflow-wrap:anywhere;overflow:hidden}' +
  '#note:before{content:"";position:absolute;left:12px;top:12px;padding:4px;border-radius:50%;background:#fbbf24}';

const MOST_MESSAGES = 2;
/** A compiler's log or a signed URL can run to pages. The cause is at the end. */
const shorten = (text: string) => (text.length > 320 ? `${text.slice(0, 160)}…${text.slice(-150)}` : text);

/** Says what could not be loaded or drawn, for as long as that is so. */
export default class Note implements Plugin {
  private readonly diagnostics: Diagnostics;
  private readonly note: HTMLElement;
  private fileErrors: string[] = [];
  private isStale = true;

  constructor(private readonly scene: LiveScene) {
    addStyles(scene, STYLES);
    const { element } = scene.host;
    this.diagnostics = scene.plugins.use(Diagnostics);
    this.note = addChild(element.shadowRoot!, 'div', { id: 'note', part: 'note', hidden: true }, { role: 'status' });
    const showAtOnce = () => {
      this.isStale = true;
      this.show();
    };
    element.addEventListener('effect-error', showAtOnce, true);
    // It comes with the note, since a script of its own would be one more to fail.
    scene.plugins.use(FileRetries);
  }

  rebuilt(): void {
    this.isStale = true;
  }

  finished(): void {
    // Any change to an element may have ended its failure.
    if (this.isStale || this.diagnostics.hasErrors) this.show();
  }

  private show(): void {
    const { scene } = this;
    const poster = scene.plugins.use(Poster);
    if (this.isStale) this.fileErrors = scene.assets.flatMap(({ error }) => error ?? []);
    const all = [...this.fileErrors, ...this.diagnostics.currentErrors()];
    const messages = [...new Set(all)];
    const lines = messages.slice(0, MOST_MESSAGES).map(shorten);
    if (messages.length > MOST_MESSAGES) lines.push(`${messages.length - MOST_MESSAGES} more in the console.`);
    // Without WebGL, what the author has provided for that case speaks for itself.
    const isCovered = poster.reason === 'no-webgl' && poster.isShown;
    const text = lines.join('\n');
    this.note.toggleAttribute('hidden', !text || isCovered);
    if (text !== this.note.textContent) this.note.textContent = text;
    this.isStale = false;
  }
}
