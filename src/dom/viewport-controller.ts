import { cached } from '../util/cached.ts';
import type { AttributeElement } from './attribute-element.ts';
import { drawFrame } from '../runtime/scheduler.ts';
import type { PictureSize } from '../runtime/driver.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import type { Plugin } from '../runtime/plugin.ts';
import { cornersOf } from './corners.ts';

/** How close to the viewport a lazy scene starts to load. */
const NEARBY = '25%';
/** Beyond this a picture is stretched instead. */
export const LARGEST_SIDE = 4096;
/** What is in a closed `<details>` or a folded section still has a box, if a script asks for one. */
const FOLDED_AWAY = 'details:not([open])>:not(summary),[hidden=until-found]';
const EVERY_STEP = Array.from({ length: 51 }, (_, step) => step / 50);

const controllers = new WeakMap<Element, ViewportController>();
/** One for each window, so that all its scenes are drawn together. */
const resizeObservers = new WeakMap<Document, ResizeObserver>();

/** Observers of size report between layout and paint: the last chance to avoid a blank or stretched frame. */
function resized(entries: ResizeObserverEntry[]): void {
  if (entries.filter(({ target }) => controllers.get(target)!.look()).length) drawFrame();
}

/** Tells a scene how large it is on screen, whether it can be seen, and whether it is time to load. */
export class ViewportController implements Plugin {
  /** Share of full resolution to draw at. */
  renderScale = 1;
  private readonly element: HTMLElement;
  /** Before any transform. A scene that has never had a box is captured at this size. */
  private size: PictureSize = { width: 800, height: 600, density: 1 };
  private intersects = false;
  private watchers: (ResizeObserver | IntersectionObserver)[] = [];
  private scaleWatcher?: IntersectionObserver;
  private scaleMargin?: string;

  constructor(private readonly scene: LiveScene) {
    controllers.set((this.element = scene.host.element), this);
  }

  connect(signal: AbortSignal): void {
    // Those of the element's own window, which may be an iframe's.
    const page = this.element.ownerDocument;
    const view = page.defaultView;
    if (!view) return;
    // A browser without `scrollMargin` waits until a scene in a scrolling box comes into view.
    const nearby = { rootMargin: NEARBY, scrollMargin: NEARBY };
    this.watchers = [
      new view.IntersectionObserver((entries) => this.see(entries.at(-1)!.isIntersecting)),
      new view.IntersectionObserver((entries) => entries.at(-1)!.isIntersecting && this.allowLoading(), nearby),
      cached(resizeObservers, page, () => new view.ResizeObserver(resized)),
    ];
    for (const watcher of this.watchers) watcher.observe(this.element);
    const lookAgain = ({ target }: Event) => {
      if (!(target as Node).parentNode || (target as Node).contains(this.element)) this.see();
    };
    for (const type of ['visibilitychange', 'resize', 'transitionend', 'animationend']) {
      view.addEventListener(type, lookAgain, { signal });
    }
    // Only the picture box's own transition reports a change of `visibility`.
    this.scene.host.pictureBox.addEventListener('transitionrun', () => this.see(), { signal });
    const watchDensity = () =>
      view.matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`).addEventListener(
        'change',
        () => {
          this.see();
          watchDensity();
        },
        { signal, once: true },
      );
    watchDensity();
  }

  dispose(): void {
    for (const watcher of this.watchers.splice(0)) watcher.unobserve(this.element);
    this.see(false);
  }

  attributeChanged(name: string): void {
    if (name === 'loading' && this.scene.values.loading === 'eager') this.allowLoading();
  }

  /** Observers report only after a frame. This finds out at once. Returns whether the picture on screen is now wrong. */
  look(): boolean {
    const { element, scene } = this;
    const { visible, width, height } = scene;
    const view = element.ownerDocument.defaultView;
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const inView = !!view && bottom > 0 && right > 0 && top < view.innerHeight && left < view.innerWidth;
    // A report that is still on its way dates from before this look.
    const outdated = (this.watchers[0] as IntersectionObserver | undefined)?.takeRecords().length;
    if (outdated || inView !== this.intersects) {
      // It knows better, of scrolling boxes for one, so it is asked to confirm.
      this.watchers[0]?.unobserve(element);
      this.watchers[0]?.observe(element);
    }
    this.see(inView);
    return scene.visible && (!visible || width !== scene.width || height !== scene.height);
  }

  allowLoading(): void {
    if (this.scene.loads) return;
    this.scene.loads = true;
    this.watchers[1]?.disconnect();
    this.scene.reread();
  }

  /** Returns whether it has a box. */
  measure(): boolean {
    const { pictureBox } = this.scene.host;
    const [origin, right, bottom] = cornersOf(pictureBox);
    const [across, down] = [right, bottom].map(({ x, y }) => Math.hypot(x - origin.x, y - origin.y));
    if (!across || !down || this.element.closest(FOLDED_AWAY)) return false;
    const style = getComputedStyle(pictureBox);
    const [width, height] = [parseFloat(style.width), parseFloat(style.height)];
    const density = Math.max(across / width, down / height) * this.element.ownerDocument.defaultView!.devicePixelRatio;
    this.size = { width, height, density };
    this.resize();
    return true;
  }

  /** Sizes the picture, to this share of full resolution. */
  resize(renderScale = this.renderScale): void {
    const { viewport, driver } = this.scene;
    const size = driver.size ?? this.size;
    const most = LARGEST_SIDE / Math.max(size.width, size.height);
    const density = (viewport.pixelRatio = Math.min(Math.min(size.density, most) * renderScale, most));
    this.renderScale = renderScale;
    const width = Math.round(size.width * density) || 1;
    const height = Math.round(size.height * density) || 1;
    if (width === viewport.width && height === viewport.height) return;
    viewport.width = width;
    viewport.height = height;
    this.scene.reaim();
  }

  private see(intersects = this.intersects): void {
    const { scene, element } = this;
    this.intersects = intersects;
    const isShown = getComputedStyle(element).visibility === 'visible';
    const visible = intersects && !element.ownerDocument.hidden && isShown && this.measure();
    scene.host.pictureBox.inert = !isShown && element.isConnected;
    this.watchScale(intersects);
    if (!scene.setOnScreen(visible) || !visible) return;
    this.allowLoading();
    // A theme may have changed while nothing could notice.
    for (const { host } of scene.nodes) scene.recolor(host);
    for (const other of [element, ...element.querySelectorAll('*')] as AttributeElement[]) {
      if (other.hasProbes) scene.recolor(other);
    }
    scene.redraw();
  }

  /**
   * No observer reports a transform. One whose root is narrowed to the scene's two sides does report that the scene
   * has outgrown it, and stays silent while the page scrolls.
   */
  private watchScale(isWanted: boolean): void {
    const { element } = this;
    const root = element.ownerDocument;
    const box = isWanted && element.getBoundingClientRect();
    const rootMargin = box
      ? `9999px ${Math.ceil(box.right - root.documentElement.clientWidth)}px 9999px ${Math.ceil(-box.left)}px`
      : undefined;
    if (rootMargin === this.scaleMargin) return;
    this.scaleMargin = rootMargin;
    this.scaleWatcher?.disconnect();
    if (!box) return;
    const options = { root, rootMargin, threshold: EVERY_STEP };
    (this.scaleWatcher = new root.defaultView!.IntersectionObserver(() => this.see(), options)).observe(element);
  }
}
