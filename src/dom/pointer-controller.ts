import { EffectPointerEvent } from './events.ts';
import { type Hit, selectorOfHit } from '../runtime/hit.ts';
import type { Plugin } from '../runtime/plugin.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import { locate, type Point } from './corners.ts';
import { Loader } from './loader.ts';

/** A press that travels further than this, in CSS pixels, is a drag and not a click. */
export const CLICK_SLOP = 6;

const PICKER = { name: 'the pointer', load: () => import('../runtime/pick.ts') };

/** What each of our pointer events is about, which is more than it tells the page. */
export const eventHits = new WeakMap<Event, Hit>();

export function firePointerEvent(type: ConstructorParameters<typeof EffectPointerEvent>[0], hit?: Hit | null): void {
  if (!hit) return;
  const event = new EffectPointerEvent(type, { ...hit, selector: selectorOfHit(hit) });
  eventHits.set(event, hit);
  hit.node.host.element.dispatchEvent(event);
}

/** Moves the pointer or the keyboard onto a part, or off all. */
export function enter({ hover }: LiveScene, source: string, hit: Hit | null): void {
  const before = hover.hits[source] as Hit | null | undefined;
  hover.point(source, hit);
  if (before?.node === hit?.node && before?.part === hit?.part && before?.piece === hit?.piece) return;
  firePointerEvent('effect-leave', before);
  firePointerEvent('effect-enter', hit);
}

/** Follows what is under the pointer, as the pointer and the picture move, and fires the pointer events. */
export class PointerController implements Plugin {
  /** The code that picks, which is fetched when the pointer first comes. */
  picker?: typeof import('../runtime/pick.ts');
  private fetching?: Promise<void>;
  private pointer?: Point;
  /** Where that is in the picture, so that frames need not ask the page. */
  private place?: [number, number];
  private pressed?: Point;
  /** At most one hover pick is under way; a further one waits. */
  private picking = false;
  private outdated = false;
  /** Whether the pointer has moved since the last pick. */
  private moved = false;
  private afterFrame: (() => void)[] = [];

  constructor(private readonly scene: LiveScene) {}

  get waiting(): boolean {
    const { visible, animated, clock } = this.scene;
    return visible && (this.moved || (this.picking && !(animated && clock.running)));
  }

  connect(signal: AbortSignal): void {
    const { pictureBox, element } = this.scene.host;
    const options = { signal, passive: true, capture: true };
    pictureBox.addEventListener('pointermove', (event) => this.move(event), options);
    pictureBox.addEventListener(
      'pointerleave',
      (event) => event.pointerType === 'touch' || event.target !== pictureBox || this.moveTo(),
      options,
    );
    pictureBox.addEventListener(
      'pointerdown',
      (event) => (this.pressed = event.isPrimary ? event : undefined),
      options,
    );
    pictureBox.addEventListener('pointerup', (event) => void this.release(event), options);
    element.ownerDocument.addEventListener('scroll', () => this.pointer && this.moveTo(this.pointer), options);
    // A tap lights what it lands on until the next one, wherever that is.
    element.ownerDocument.addEventListener(
      'pointerdown',
      (event) => this.pointer || event.composedPath().includes(element) || this.moveTo(),
      options,
    );
  }

  dispose(): void {
    this.moveTo();
    this.finished(false);
  }

  finished(drawn: boolean): void {
    if (this.afterFrame.length) for (const resume of this.afterFrame.splice(0)) resume();
    // The picture may have moved under a pointer at rest; a frame of a hover's own ease cannot have.
    if (drawn && this.pointer && (!this.scene.hover.easing || this.scene.animated)) void this.follow();
  }

  pick(point: Point, ghosts?: boolean): Promise<Hit | null> {
    return this.pickPlace(locate(this.scene.host.pictureBox, point), ghosts);
  }

  private async pickPlace([x, y]: [number, number], ghosts?: boolean): Promise<Hit | null> {
    const { scene } = this;
    await (this.fetching ??= scene.plugins.use(Loader).fetch(PICKER, (picker) => (this.picker = picker)));
    if (scene.frameRequested && scene.visible) await new Promise<void>((resume) => this.afterFrame.push(resume));
    return this.picker && Math.abs(x) <= 1 && Math.abs(y) <= 1 ? this.picker.pickAt(scene, x, y, ghosts) : null;
  }

  private move(event: PointerEvent): void {
    const { pressed } = this;
    if (pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > CLICK_SLOP) {
      this.pressed = undefined;
    }
    // While it drags the camera, it points at nothing.
    const steers = event.buttons && !this.pressed && this.scene.values.cameraControls;
    if (event.pointerType !== 'touch') this.moveTo(steers ? undefined : event);
  }

  private moveTo(pointer?: Point): void {
    this.pointer = pointer;
    this.place = pointer && locate(this.scene.host.pictureBox, pointer);
    this.moved = !!pointer;
    if (pointer) void this.follow();
    else enter(this.scene, 'pointer', null);
  }

  private async follow(): Promise<void> {
    this.outdated = true;
    if (this.picking) return;
    this.picking = true;
    while (this.outdated && this.place) {
      const { place } = this;
      this.outdated = false;
      const hit = await this.pickPlace(place);
      if (this.place === place) this.moved = false;
      if (this.place) enter(this.scene, 'pointer', hit);
    }
    this.picking = false;
    this.scene.recheck();
  }

  private async release(event: PointerEvent): Promise<void> {
    const { pressed } = this;
    const isTouch = event.pointerType === 'touch';
    this.pressed = undefined;
    if (!isTouch) this.moveTo(event);
    if (!pressed || event.button) return;
    const hit = await this.pick(event);
    if (isTouch) enter(this.scene, 'pointer', hit);
    firePointerEvent('effect-click', hit);
  }
}
