import { ListedButton, type LiveScene, Loader } from '../../core/index.ts';
import { sizeWarningOf, type Viewer } from './viewer.ts';

const CUBE = 'M8 1.5l5.5 3v7L8 14.5l-5.5-3v-7zM2.5 4.5L8 7.5l5.5-3M8 7.5v7';
const CROSS = 'M3.5 3.5l9 9m0-9l-9 9';
/** Browsers on iOS that open Quick Look, although their links do not say so. */
const OTHER_IOS_BROWSERS = /\b(CriOS|EdgiOS|FxiOS)\//;

const WEBXR = { name: 'WebXR', load: () => import('./webxr/webxr.ts') };
const QUICK_LOOK = { name: 'Quick Look', load: () => import('./quick-look.ts') };

async function findViewer() {
  // newer-browsers: without it there is Quick Look, or no button. A frame that is not allowed WebXR rejects.
  if (await navigator.xr?.isSessionSupported('immersive-ar').catch(() => false)) return WEBXR;
  const hasQuickLook =
    document.createElement('a').relList.supports('ar') || OTHER_IOS_BROWSERS.test(navigator.userAgent);
  return hasQuickLook ? QUICK_LOOK : undefined;
}

/** `buttons="ar"`. The button comes once the device's own viewer has been fetched, since a session must start in the click. */
export default class AugmentedReality extends ListedButton {
  private viewer?: Viewer;
  /** Present from the click until the reader is back. */
  private visit?: AbortController;

  constructor(scene: LiveScene) {
    super(scene, 'ar');
    this.show();
    void this.fetchViewer();
  }

  protected override get isAvailable(): boolean {
    return !!this.viewer;
  }

  protected press(): void {
    if (this.visit) this.end();
    else void this.open();
  }

  protected end(): void {
    this.visit?.abort();
  }

  private async fetchViewer(): Promise<void> {
    const entry = await findViewer();
    if (!entry) return;
    await this.scene.plugins.use(Loader).fetch<{ default: Viewer }>(entry, (module) => {
      this.viewer = module.default;
      this.refresh();
    });
  }

  private async open(): Promise<void> {
    const { scene } = this;
    const { signal } = (this.visit = new AbortController());
    this.show();
    const warning = sizeWarningOf(scene);
    if (warning) scene.host.warn(warning);
    try {
      await this.viewer!(scene, signal);
    } catch (error) {
      if (!signal.aborted) scene.host.warn(`AR could not start: ${(error as Error).message}`);
    }
    this.visit = undefined;
    this.show();
  }

  private show(): void {
    this.setIcon(this.visit ? 'Leave AR' : 'View in your room', this.visit ? CROSS : CUBE);
  }
}
