import type { ReactiveController } from 'lit';
import type { Scene } from '../scene/scene.ts';

/** How close to the viewport, as a share of it, a lazy scene starts to load. */
const NEARBY = 0.25;
/** Beyond this a picture is stretched instead. */
const LARGEST_SIDE = 4096;

/** Tells a scene how large it is on screen, whether it can be seen, and whether it is time to load. */
export class SightController implements ReactiveController {
  /** Share of full resolution to draw at. */
  renderScale = 1;
  private readonly scene: Scene;
  private readonly element: HTMLElement;
  private intersects = false;
  private watchers: (ResizeObserver | IntersectionObserver)[] = [];
  private listeners?: AbortController;

  constructor(scene: Scene) {
    this.scene = scene;
    this.element = scene.host.element;
  }

  hostConnected(): void {
    // Those of the element's own window, which may be an iframe's.
    const view = this.element.ownerDocument.defaultView;
    if (!view) return;
    const { signal } = (this.listeners = new view.AbortController());
    this.watchers = [
      new view.IntersectionObserver((entries) => this.see(entries.at(-1)!.isIntersecting)),
      new view.IntersectionObserver((entries) => entries.at(-1)!.isIntersecting && this.allowLoading(), {
        rootMargin: `${NEARBY * 100}%`,
      }),
      new view.ResizeObserver(() => this.see(this.intersects)),
    ];
    for (const watcher of this.watchers) watcher.observe(this.element);
    view.document.addEventListener('visibilitychange', () => this.see(this.intersects), { signal });
    const watchDensity = () =>
      view.matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`).addEventListener(
        'change',
        () => {
          this.measure();
          watchDensity();
        },
        { signal, once: true },
      );
    watchDensity();
  }

  hostDisconnected(): void {
    for (const watcher of this.watchers.splice(0)) watcher.disconnect();
    this.listeners?.abort();
    this.intersects = this.scene.visible = false;
  }

  /** Observers report only after a frame. This finds out at once, and has them confirm it. */
  look(): void {
    const { element } = this;
    const view = element.ownerDocument.defaultView;
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const inView = !!view && bottom > 0 && right > 0 && top < view.innerHeight && left < view.innerWidth;
    if (inView !== this.intersects) {
      this.watchers[0]?.unobserve(element);
      this.watchers[0]?.observe(element);
    }
    this.see(inView);
  }

  allowLoading(): void {
    if (this.scene.loads) return;
    this.scene.loads = true;
    this.scene.reread();
  }

  /** Returns whether it has a box. */
  measure(): boolean {
    const { element, scene } = this;
    const box = scene.host.stage.getBoundingClientRect();
    if (!box.width || !box.height) return false;
    const density = Math.min(
      element.ownerDocument.defaultView!.devicePixelRatio,
      LARGEST_SIDE / Math.max(box.width, box.height),
    );
    this.resize(
      box.width,
      box.height,
      density * this.renderScale,
      box.width / (scene.host.stage.offsetWidth || box.width),
    );
    return true;
  }

  /** `zoom` is how much CSS transforms enlarge it. */
  resize(cssWidth: number, cssHeight: number, density: number, zoom = 1): void {
    const { viewport } = this.scene;
    const width = Math.max(Math.round(cssWidth * density), 1);
    const height = Math.max(Math.round(cssHeight * density), 1);
    if (width === viewport.width && height === viewport.height) return;
    Object.assign(viewport, { width, height, pixelRatio: density * zoom });
    this.scene.reaim();
  }

  private see(intersects: boolean): void {
    const { scene, element } = this;
    this.intersects = intersects;
    const visible = intersects && !element.ownerDocument.hidden && element.checkVisibility() && this.measure();
    if (visible === scene.visible) return;
    scene.visible = visible;
    if (visible) {
      this.allowLoading();
      // A theme may have changed while nothing could notice.
      for (const { host } of scene.nodes) scene.recolor(host);
      scene.redraw();
    } else {
      scene.clock.rest();
      if (element.ownerDocument.hidden) scene.release();
    }
  }
}
