import type { Behavior } from '../runtime/behaviors.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import type { Cover } from './cover.ts';
import type { OnDemandController } from './on-demand-controller.ts';
import { addChild, adoptStyles } from './scene-styles.ts';
import type { SightController } from './sight-controller.ts';

/** A download that lasts longer than this, in milliseconds, gets a progress bar. */
const SLOW_DOWNLOAD = 500;
/** In seconds. It is longer than a frame of a 30 Hz display. */
export const SLOW_FRAME = 0.042;

/** A chunk's default export. */
type Extra = new (scene: LiveScene, extras: Extras) => Behavior;

/** Fetches each thing that a first frame can do without, when the scene turns out to need it. */
export class Extras implements Behavior {
  readonly sight: SightController;
  readonly cover: Cover;
  /** The one tab stop for all hover effects. */
  readonly stop: HTMLElement;
  /** What is wrong with the scene itself. */
  readonly problems = new Set<string>();
  isSlow = false;
  private readonly scene: LiveScene;
  private readonly onDemand: OnDemandController;
  private readonly asked = new Set<string>();
  private timer = 0;
  private slowFrames = 0;

  constructor(scene: LiveScene, onDemand: OnDemandController, sight: SightController, cover: Cover) {
    const { element } = scene.host;
    this.scene = scene;
    this.onDemand = onDemand;
    this.sight = sight;
    this.cover = cover;
    this.stop = addChild(element.shadowRoot!, 'div', {
      role: 'application',
      ariaLabel: 'Parts',
      ariaLive: 'polite',
      tabIndex: 0,
      hidden: true,
      onfocus: () => this.add('keyboard access', () => import('../features/keyboard/part-stepper.ts')),
    });
    element.addEventListener(
      'effect-error',
      () => this.add('the note', () => import('../features/note/note.ts')),
      true,
    );
    scene.behaviors.add(this);
  }

  rebuilt(): void {
    const { scene } = this;
    if (scene.effects.some(({ values }) => values.linkedTo))
      this.add('linked-to', () => import('../features/links/links.ts'));
    if (scene.isFetching) {
      this.timer ||= window.setTimeout(() => {
        this.timer = 0;
        if ((this.isSlow = scene.isFetching))
          this.add('the progress bar', () => import('../features/progress/progress-bar.ts'));
        scene.redraw();
      }, SLOW_DOWNLOAD);
    } else {
      // Not sooner, or a reader who has just tabbed to it would lose the focus.
      this.stop.hidden = !scene.list!.hoverSlots.size;
      clearTimeout(this.timer);
      this.timer = 0;
      this.isSlow = false;
    }
  }

  finished(drawn: boolean): void {
    const { values, loads, animated, clock } = this.scene;
    if (loads && values.cameraControls) this.add('camera-controls', controls);
    if (loads && values.focusParts) this.add('focus-parts', focusParts);
    if (drawn && animated && !clock.held && !values.paused) this.add('the pause button', pauseButton);
    if (drawn && clock.realStep > SLOW_FRAME && ++this.slowFrames > 5) this.add('min-render-scale', governor);
  }

  add(name: string, load: () => Promise<{ default: Extra }>): void {
    if (this.asked.has(name)) return;
    this.asked.add(name);
    void this.onDemand.run(name, load, this.attach);
  }

  private readonly attach = (chunk: { default: Extra }) => {
    this.scene.behaviors.add(new chunk.default(this.scene, this));
    adoptStyles(this.scene);
  };
}

// Declared here, so that a frame makes no closures.
const controls = () => import('../features/controls/controls.ts');
const focusParts = () => import('../features/focus/focus-parts.ts');
const pauseButton = () => import('../features/pause/pause-button.ts');
const governor = () => import('../features/governor/governor.ts');
