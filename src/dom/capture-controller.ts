import { currentGpu } from '../gl/context.ts';
import { capture } from '../runtime/compositor.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import type { Plugin } from '../runtime/plugin.ts';
import { Poster } from './poster.ts';
import { ViewportController } from './viewport-controller.ts';

/** The least number of pixels that paper gets to a CSS pixel. */
export const PRINT_DENSITY = 2;

/** Unless a pixel has been written last, Chromium prints a canvas at a scale rounded down to 64ths, and labels miss. */
export function forPaper(canvas: HTMLCanvasElement): HTMLCanvasElement {
  const context = canvas.getContext('2d')!;
  context.putImageData(context.getImageData(0, 0, 1, 1), 0, 0);
  return canvas;
}

/** Takes stills of a scene, on screen or not, for `toBlob()` and for printing. */
export class CaptureController implements Plugin {
  private readonly viewport: ViewportController;
  private readonly poster: Poster;
  private printing?: AbortController;

  constructor(private readonly scene: LiveScene) {
    this.viewport = scene.plugins.use(ViewportController);
    this.poster = scene.plugins.use(Poster);
  }

  connect(signal: AbortSignal): void {
    const { element } = this.scene.host;
    const view = element.ownerDocument.defaultView;
    view?.addEventListener('beforeprint', () => this.setPrinting(true), { signal });
    view?.addEventListener('afterprint', () => this.setPrinting(false), { signal });
    // A file that another scene has fetched arrives just after `beforeprint`, and still in time.
    element.addEventListener('effect-load', () => this.printing && this.setPrinting(true), { signal, capture: true });
  }

  dispose(): void {
    this.setPrinting(false);
  }

  /** Runs one frame, and gives its picture at full quality. */
  draw(): HTMLCanvasElement {
    const { scene } = this;
    if (!scene.update()) throw new Error('WebGL 2 is not available.');
    const still = capture(scene);
    scene.finishFrame();
    return still;
  }

  /** Browsers print a WebGL canvas blank, and run no frame first, so stills are made at once to take its place. */
  private setPrinting(isPrinting: boolean): void {
    const { scene, viewport, poster } = this;
    this.printing?.abort();
    this.printing = isPrinting ? new AbortController() : undefined;
    if (!this.printing || !viewport.measure()) return;
    viewport.allowLoading();
    scene.load();
    if ((poster.isShown && scene.isLoading) || !currentGpu()) return;
    const { signal } = this.printing;
    const [printed = this.printStill()] = scene.plugins.all.flatMap((plugin) => plugin.print?.(signal) ?? []);
    printed.id = 'printed';
    poster.slot.before(printed);
    signal.onabort = () => printed.remove();
  }

  private printStill(): HTMLCanvasElement {
    this.viewport.resize(Math.max(PRINT_DENSITY / devicePixelRatio, 1));
    const still = this.draw();
    this.viewport.resize(1);
    return forPaper(still);
  }
}
