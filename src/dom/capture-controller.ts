import { currentGpu } from '../gl/context.ts';
import { capture } from '../runtime/compositor.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import type { Plugin } from '../runtime/plugin.ts';
import { Poster } from './poster.ts';
import { ViewportController } from './viewport-controller.ts';

/** The least number of pixels that paper gets to a CSS pixel. */
const PRINT_DENSITY = 2;

/** Takes stills of a scene, on screen or not, for `toBlob()` and for printing. */
export class CaptureController implements Plugin {
  private readonly viewport: ViewportController;
  private readonly poster: Poster;
  private isPrinting = false;
  private printed?: HTMLCanvasElement;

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
    element.addEventListener('effect-load', () => this.isPrinting && this.setPrinting(true), { signal, capture: true });
  }

  dispose(): void {
    this.setPrinting(false);
  }

  async toBlob(
    type?: string,
    quality?: number,
    paintOver?: (scene: LiveScene, still: HTMLCanvasElement) => void,
  ): Promise<Blob> {
    this.viewport.measure();
    const gpu = currentGpu();
    const still = this.takeStill(1);
    if (still) paintOver?.(this.scene, still);
    const blob = still && (await new Promise<Blob | null>((resolve) => still.toBlob(resolve, type, quality)));
    // Drawing is deferred, so a context that is lost at any time up to here may have left the picture empty.
    if (!still || currentGpu() !== gpu) throw new Error('WebGL 2 is not available.');
    if (!blob) throw new Error('The picture could not be encoded.');
    return blob;
  }

  /** At this multiple of the screen's resolution. */
  private takeStill(scale: number): HTMLCanvasElement | undefined {
    const { scene, viewport } = this;
    viewport.resize(scale);
    if (!scene.update()) return undefined;
    const still = capture(scene);
    scene.finishFrame();
    return still;
  }

  /** Browsers print a WebGL canvas blank, and run no frame first, so a still is made at once to take its place. */
  private setPrinting(isPrinting: boolean): void {
    const { scene, viewport, poster } = this;
    this.printed?.remove();
    this.printed = undefined;
    if (!(this.isPrinting = isPrinting) || !viewport.measure()) return;
    viewport.allowLoading();
    scene.load();
    if (poster.isShown && scene.isLoading) return;
    this.printed = this.takeStill(Math.max(PRINT_DENSITY / devicePixelRatio, 1));
    viewport.resize(1);
    if (!this.printed) return;
    // Unless a pixel has been written, Chromium prints a canvas at a scale rounded down to 64ths, and labels miss.
    const context = this.printed.getContext('2d')!;
    context.putImageData(context.getImageData(0, 0, 1, 1), 0, 0);
    this.printed.id = 'printed';
    poster.slot.before(this.printed);
  }
}
