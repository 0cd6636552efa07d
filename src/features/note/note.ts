import { shaderErrors } from '../../render/draw-list.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { BADGE } from '../../dom/badge.ts';
import type { FeatureContext } from '../../dom/feature-loader.ts';
import { addChild, styles } from '../../dom/scene-styles.ts';

styles.push(
  `#note{${BADGE}position:absolute;inset:10px 10px auto;width:fit-content;max-width:min(36em,100% - 20px);` +
    'max-height:calc(100% - 20px);padding:7px 12px 7px 28px;border-radius:10px;' +
    'white-space:pre-line;overflow-wrap:anywhere;overflow:hidden}' +
    '#note:before{content:"";position:absolute;left:12px;top:12px;padding:4px;border-radius:50%;background:#fbbf24}',
);

const MOST_MESSAGES = 2;
/** A compiler's log or a signed URL can run to pages. The cause is at the end. */
const shorten = (text: string) => (text.length > 320 ? `${text.slice(0, 160)}…${text.slice(-150)}` : text);

/** Says what could not be loaded or drawn, for as long as that is so. */
export default class Note implements Behavior {
  private readonly scene: LiveScene;
  private readonly context: FeatureContext;
  private readonly note: HTMLElement;
  private isStale = true;

  constructor(scene: LiveScene, context: FeatureContext) {
    const { element } = scene.host;
    this.scene = scene;
    this.context = context;
    this.note = addChild(element.shadowRoot!, 'div', { id: 'note', part: 'note', role: 'status', hidden: true });
    element.addEventListener('effect-error', () => this.show(), true);
  }

  rebuilt(): void {
    this.isStale = true;
  }

  finished(): void {
    if (this.isStale) this.show();
  }

  private show(): void {
    const { assets, nodes, values } = this.scene;
    const { problems, poster } = this.context;
    const all = [
      ...assets.map(({ error }) => error),
      ...nodes.map(({ effect }) => effect && shaderErrors.get(effect)),
      ...problems,
    ];
    const messages = [...new Set(all)].filter(Boolean) as string[];
    const lines = messages.slice(0, MOST_MESSAGES).map(shorten);
    if (messages.length > MOST_MESSAGES) lines.push(`${messages.length - MOST_MESSAGES} more in the console.`);
    // Without WebGL, what the author has provided for that case speaks for itself.
    const isCovered = poster.slot.name === 'fallback' && (!!values.poster || poster.slot.assignedNodes().length > 0);
    const text = lines.join('\n');
    this.note.hidden = !text || isCovered;
    if (text !== this.note.textContent) this.note.textContent = text;
    this.isStale = false;
  }
}
