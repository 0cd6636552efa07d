import type { ReactiveController } from 'lit';
import { type Hit, pickAt } from '../render/pick.ts';
import type { Behavior, Scene } from '../scene/scene.ts';
import { EffectPointerEvent } from './events.ts';

/** A press that travels further than this, in CSS pixels, is a drag and not a click. */
const CLICK_SLOP = 6;

type Point = { clientX: number; clientY: number };

const isSamePart = (a: Hit | null, b: Hit | null) => a?.node === b?.node && a?.part === b?.part;

/** Follows what is under the pointer, as the pointer and the picture move, and fires the pointer events. */
export class PointerController implements ReactiveController, Behavior {
  private readonly scene: Scene;
  private listeners?: AbortController;
  private pointer?: Point;
  private pressed?: Point;
  private hit: Hit | null = null;
  /** At most one hover pick is under way; a further one waits. */
  private picking = false;
  private outdated = false;
  /** Whether the pointer has moved since the pick that `hit` came from. */
  private moved = false;
  private afterFrame: (() => void)[] = [];

  constructor(scene: Scene) {
    this.scene = scene;
    scene.behaviors.add(this);
  }

  get waiting(): boolean {
    return this.moved || (this.picking && !(this.scene.animated && this.scene.clock.running));
  }

  hostConnected(): void {
    const { stage, element } = this.scene.host;
    const options = { signal: (this.listeners = new AbortController()).signal, passive: true };
    stage.addEventListener('pointermove', (event) => event.pointerType === 'touch' || this.moveTo(event), options);
    stage.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || this.moveTo(), options);
    stage.addEventListener('pointerdown', (event) => (this.pressed = event), options);
    stage.addEventListener('pointerup', (event) => void this.release(event), options);
    // A tap lights what it lands on until the next one, wherever that is.
    element.ownerDocument.addEventListener(
      'pointerdown',
      (event) => this.pointer || !this.hit || event.composedPath().includes(element) || this.enter(null),
      options,
    );
  }

  hostDisconnected(): void {
    this.listeners?.abort();
    this.moveTo();
    this.finished(false);
  }

  finished(drawn: boolean): void {
    if (this.afterFrame.length) for (const resume of this.afterFrame.splice(0)) resume();
    // The picture may have moved under a pointer at rest; a frame of a hover's own ease cannot have.
    if (drawn && this.pointer && (!this.scene.hover.easing || this.scene.animated)) void this.follow();
  }

  async pick({ clientX, clientY }: Point): Promise<Hit | null> {
    const { scene } = this;
    if (scene.frameRequested) await new Promise<void>((resume) => this.afterFrame.push(resume));
    const box = scene.host.stage.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width) * 2 - 1;
    const y = 1 - ((clientY - box.top) / box.height) * 2;
    return Math.abs(x) <= 1 && Math.abs(y) <= 1 ? pickAt(scene, x, y) : null;
  }

  private moveTo(pointer?: Point): void {
    this.pointer = pointer;
    this.moved = !!pointer;
    if (pointer) void this.follow();
    else this.enter(null);
  }

  private async follow(): Promise<void> {
    this.outdated = true;
    if (this.picking) return;
    this.picking = true;
    while (this.outdated && this.pointer) {
      const { pointer } = this;
      this.outdated = false;
      const hit = await this.pick(pointer);
      if (this.pointer === pointer) this.moved = false;
      if (this.pointer) this.enter(hit);
    }
    this.picking = false;
    this.scene.recheck();
  }

  private async release(event: PointerEvent): Promise<void> {
    const { pressed } = this;
    this.pressed = undefined;
    if (!pressed || event.button) return;
    if (Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > CLICK_SLOP) return;
    const hit = await this.pick(event);
    if (event.pointerType === 'touch') this.enter(hit);
    hit?.node.host.element.dispatchEvent(new EffectPointerEvent('effect-click', hit));
  }

  private enter(hit: Hit | null): void {
    const before = this.hit;
    this.hit = hit;
    this.scene.hover.point('pointer', hit);
    if (isSamePart(before, hit)) return;
    before?.node.host.element.dispatchEvent(new EffectPointerEvent('effect-leave', before));
    hit?.node.host.element.dispatchEvent(new EffectPointerEvent('effect-enter', hit));
  }
}
