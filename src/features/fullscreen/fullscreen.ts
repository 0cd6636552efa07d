import { ListedButton, type LiveScene, SceneStyles } from '../../core/index.ts';
import { backdropOf } from './backdrop.ts';
import { FILLED, fillWindow } from './fill-window.ts';

const ENTER = 'M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10';
const LEAVE = 'M6 2.5V6H2.5m11 0H10V2.5m0 11V10h3.5m-11 0H6v3.5';

/** There is no page to scroll, so a finger turns the model up and down too. */
const COVERING = '#picture,#picture[tabindex]{touch-action:none!important}';

/** `buttons="fullscreen"`. The scene's own element goes fullscreen, so its labels, captions and buttons go with it. */
export default class Fullscreen extends ListedButton {
  /** What is added to the scene's styles while it covers the screen or the window. */
  private css = '';
  private unfill?: () => void;

  constructor(scene: LiveScene) {
    super(scene, 'fullscreen');
    this.show();
  }

  /** A frame that is not allowed fullscreen has only its own small window to fill. */
  protected override get isAvailable(): boolean {
    const { fullscreenEnabled, defaultView } = this.scene.host.element.ownerDocument;
    return fullscreenEnabled || defaultView?.parent === defaultView;
  }

  private get isFullscreen(): boolean {
    const { element } = this.scene.host;
    // newer-browsers: an iPhone has no fullscreen, and so no such element.
    return (element.getRootNode() as Document).fullscreenElement === element;
  }

  override connect(signal: AbortSignal): void {
    super.connect();
    this.scene.host.element.addEventListener('fullscreenchange', () => this.show(), { signal });
  }

  protected press(): void {
    const { element } = this.scene.host;
    if (this.isFullscreen || this.unfill) return this.end();
    const fill = () => {
      if (element.isConnected) this.unfill ??= fillWindow(element, () => this.end());
      this.show();
    };
    // newer-browsers: an iPhone's window is filled instead.
    if (element.ownerDocument.fullscreenEnabled) element.requestFullscreen().catch(fill);
    else fill();
  }

  protected end(): void {
    const { unfill } = this;
    this.unfill = undefined;
    this.show();
    unfill?.();
    // newer-browsers: only where it has been entered.
    if (this.isFullscreen) void this.scene.host.element.ownerDocument.exitFullscreen();
  }

  private show(): void {
    const { scene, unfill } = this;
    const styles = scene.plugins.use(SceneStyles);
    const isOn = this.isFullscreen || !!unfill;
    this.setIcon(isOn ? 'Exit fullscreen' : 'Fullscreen', isOn ? LEAVE : ENTER);
    styles.remove(this.css);
    if (!isOn) return;
    // A scene is transparent, and what is behind it in fullscreen would be black.
    const background = `{background:${backdropOf(scene.host.element)}}`;
    styles.add((this.css = `:host${background}:host::backdrop${background}${COVERING}${unfill ? FILLED : ''}`));
  }
}
