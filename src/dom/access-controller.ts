import type { Plugin } from '../runtime/plugin.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import { attempt } from '../scene/failures.ts';
import type { SceneNode } from '../scene/node.ts';
import { calmQuery } from '../util/calm.ts';
import { addChild, setAttributes } from './children.ts';
import { Loader } from './loader.ts';
import type { Tree } from './tree.ts';

export const FOCUSABLE = 'a[href],button,input,select,textarea,summary,[tabindex],[contenteditable]';

const mayMove = (node: SceneNode) =>
  node.values.animation !== null || attempt(node, node.effect?.animated, node.values);

/** Names the scene, gives it its tab stops, and stops its clock for a reader who wants no motion. */
export class AccessController implements Plugin {
  /** The one tab stop for all hover effects. */
  readonly partsTabStop: HTMLElement;
  /** Stands in for the buttons and hotspots of a scene that has yet to be drawn, so that Tab does not pass it by. */
  readonly earlyTabStop: HTMLElement;
  /** Whether its buttons and hotspots are all in place. */
  isComplete = false;
  /** Whether the reader has come to `earlyTabStop` from further down the page. */
  enteredBackward = false;
  private readonly loader: Loader;
  private readonly calm = calmQuery();

  constructor(private readonly scene: LiveScene) {
    // It goes first, so that this knows of the scripts that a frame has asked for.
    this.loader = scene.plugins.use(Loader);
    if (this.calm.matches) scene.stopClock(true);
    const addStop = (id: string, attributes: Record<string, string>) =>
      addChild(scene.host.element.shadowRoot!, 'div', { id, tabIndex: 0, hidden: true }, attributes);
    this.partsTabStop = addStop('stop', { role: 'application', 'aria-label': 'Parts', 'aria-live': 'polite' });
    this.earlyTabStop = addStop('early', { role: 'group', 'aria-label': 'Loading' });
    this.earlyTabStop.onfocus = ({ relatedTarget: from }) => {
      const order = from ? scene.host.element.compareDocumentPosition(from as Node) : 0;
      this.enteredBackward = order === Node.DOCUMENT_POSITION_FOLLOWING;
    };
  }

  connect(signal: AbortSignal): void {
    this.refresh();
    this.calm.addEventListener('change', () => this.scene.stopClock(this.calm.matches), { signal });
  }

  attributeChanged(name: string): void {
    if (name === 'alt' || name === 'cameraControls') this.refresh();
  }

  /** The markup alone must tell which stops there will be, since a scene below the fold has loaded nothing. */
  foresee({ nodes, elements, wanted }: Tree): void {
    const { host, values } = this.scene;
    this.partsTabStop.hidden = !nodes.some(({ effect }) => effect?.hover);
    if (this.isComplete) return;
    const hasCompanions = elements.length > nodes.length;
    const mayPause = (values.autoRotate || nodes.some(mayMove)) && values.time === null && !values.paused;
    const hasControls = [...host.element.querySelectorAll(FOCUSABLE)].some((one) => !one.closest('[slot=fallback]'));
    this.earlyTabStop.hidden = !(wanted.size || hasCompanions || mayPause || hasControls || values.buttons);
  }

  rebuilt(): void {
    // Not sooner, or a reader who has just tabbed to it would lose the focus.
    const { isFetching, effects } = this.scene;
    if (!isFetching)
      this.partsTabStop.hidden = !effects.some((node) => node.effect!.hover && node.firstItem < node.endItem);
  }

  finished(): void {
    const { scene, earlyTabStop } = this;
    if (this.isComplete || !scene.visible || scene.isFetching || this.loader.waiting) return;
    this.isComplete = true;
    // While it has the focus, it stays until that has been passed on.
    if (!earlyTabStop.matches(':focus')) earlyTabStop.hidden = true;
  }

  /** The role is the picture box's, since one on the host would hide hotspots and buttons from a screen reader. */
  private refresh(): void {
    const { host, values } = this.scene;
    const { alt, cameraControls } = values;
    setAttributes(host.pictureBox, {
      role: cameraControls ? 'application' : 'img',
      tabindex: cameraControls ? '0' : null,
      'aria-label': alt || '3D scene',
      'aria-hidden': `${alt === '' && !cameraControls}`,
    });
  }
}
