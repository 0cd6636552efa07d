import { type AttributeElement, calmQuery, type LiveScene, restyles, type SceneNode } from '../../core/index.ts';
import { Sweeps } from './sweeps.ts';
import { Keyframes } from './keyframes.ts';
import type { Mixable } from './mix.ts';
import { scrollProgress, type Timeline } from './timelines.ts';
import type { Track, TrackMember } from './track.ts';
import { Tween } from './tween.ts';

const PLACING = /^(position|rotation|scale|size)$/;

/** Scrolling has ended after this many milliseconds without an event. Safari has no `scrollend`. */
const SCROLL_END = 120;

const isHidden = (node?: SceneNode): boolean => !!node && (node.hidden || isHidden(node.parent));

/** Where an animation is on its timeline. */
export interface Place {
  /** The clock's time when it joined; `NaN` until then. */
  start: number;
  /** How far the page had scrolled when last followed. */
  scrolled: number;
}

/** One `<effect-animate>` at work, for as long as its attributes and its target stay as they are. */
export class Playback implements TrackMember {
  readonly timeline: Timeline;
  readonly tween: Tween;
  private readonly keyframes: Keyframes;
  private readonly listeners = new AbortController();
  private readonly calm = calmQuery();
  /** The timer of a jump that waits for the scrolling to end. */
  private jump?: number;

  constructor(
    readonly element: AttributeElement,
    private readonly scene: LiveScene,
    private readonly track: Track,
    private readonly place: Place,
  ) {
    this.timeline = element.shown.timeline as Timeline;
    this.tween = new Tween(element.shown, this.timeline !== 'clock');
    this.keyframes = new Keyframes(element, track.type, this.tween.ease);
    if (Number.isNaN(place.start)) place.start = scene.clock.held ? 0 : scene.clock.time;
    track.add(this);
    if (this.timeline === 'clock') return;
    const options = { signal: this.listeners.signal, capture: true, passive: true };
    const follow = () => {
      clearTimeout(this.jump);
      if (this.jumps) this.jump = window.setTimeout(() => this.catchUp(), SCROLL_END);
      else this.catchUp();
    };
    for (const root of new Set([element.getRootNode(), element.ownerDocument])) {
      root.addEventListener('scroll', follow, options);
    }
    element.ownerDocument.defaultView!.addEventListener('resize', follow, options);
  }

  /** Scrolling needs no frames of its own, but a reader who has asked for no motion must be offered the play button. */
  get animated(): boolean {
    const { track, keyframes, timeline, scene } = this;
    if (!keyframes.isComplete || track.isHeld || isHidden(track.parent.node)) return false;
    return timeline === 'clock' ? track.isRunning(this) : scene.stopped;
  }

  /** The clock has been read by now, so a new time needs one more frame. */
  get easing(): boolean {
    const { host, values, clock } = this.scene;
    return this.track.parent === host.element && values.time !== null && values.time !== clock.time;
  }

  get waiting(): boolean {
    return this.jump !== undefined;
  }

  advance(): void {
    this.track.update(this);
  }

  stop(): void {
    this.listeners.abort();
    clearTimeout(this.jump);
    this.track.remove(this);
    this.scene.plugins.use(Sweeps).sweep(this.element);
  }

  position(): number {
    const { clock } = this.scene;
    return this.timeline === 'clock' ? clock.time - (clock.held ? 0 : this.place.start) : this.place.scrolled;
  }

  prepare(entry?: Mixable): boolean {
    const { keyframes, element } = this;
    const { parent, name, type } = this.track;
    if (this.timeline !== 'clock' && !this.waiting) this.followScrolling();
    if (keyframes.read(() => parent.readValue(name), entry)) {
      const { node } = parent;
      const valueAt = (progress: number) => keyframes.sweep(progress);
      const takesRoom = node && (PLACING.test(name) || (restyles(node) && type.kind !== 'color'));
      this.scene.plugins
        .use(Sweeps)
        .sweep(element, takesRoom && keyframes.isComplete ? { node, name, valueAt } : undefined);
    }
    return keyframes.isComplete;
  }

  valueAt(seconds: number): Mixable {
    return this.keyframes.at(this.tween.progressAt(seconds));
  }

  /** For a reader who wants no motion, the value changes only when the scrolling has ended. */
  private get jumps(): boolean {
    return this.scene.stopped && this.calm.matches;
  }

  /** An unseen scene does so in its next frame. */
  private catchUp(): void {
    this.jump = undefined;
    if (this.scene.visible && this.followScrolling()) this.scene.redraw();
    this.scene.recheck();
  }

  /** Returns whether it has moved. `paused` holds it, and so does the pause button. */
  private followScrolling(): boolean {
    const { scene, place, element, timeline } = this;
    if (scene.values.paused || (scene.stopped && !this.jumps)) return false;
    const progress = scrollProgress(timeline, scene.host.element, element);
    if (progress === undefined && element.ownerDocument.readyState !== 'loading') {
      element.warn(`timeline="${timeline}": no element has that id.`);
    }
    const before = place.scrolled;
    place.scrolled = progress ?? 0;
    return place.scrolled !== before;
  }
}
