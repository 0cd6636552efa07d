import { addChild, addStyles, type LiveScene, type Plugin, SlownessMonitor } from '../../core/index.ts';

const STYLES =
  'progress{position:absolute;inset:0;width:100%;height:3px;appearance:none;border:0;background:#8883;color:#3b82f6}' +
  'progress::-webkit-progress-bar{background:none}' +
  'progress::-webkit-progress-value{background:currentColor;transition:width .2s}' +
  'progress::-moz-progress-bar{background:currentColor}@media print{progress{display:none}}';

/** A file of unknown length is taken to have this many bytes still to come. */
const GUESS = 1e6;
/** So that there is a bar to see before the first byte. */
const HEAD_START = 0.04;

/** Shows how far a slow download has come. */
export default class ProgressBar implements Plugin {
  private readonly slowness: SlownessMonitor;
  private readonly bar: HTMLProgressElement;

  constructor(private readonly scene: LiveScene) {
    addStyles(scene, STYLES);
    const { element } = scene.host;
    this.slowness = scene.plugins.use(SlownessMonitor);
    this.bar = addChild(
      element.shadowRoot!,
      'progress',
      { part: 'progress', hidden: true },
      { 'aria-label': 'Loading' },
    );
    element.addEventListener('effect-progress', () => this.fill(), true);
  }

  finished(): void {
    const hidden = !this.slowness.isDownloadSlow;
    if (this.bar.hidden === hidden) return;
    this.bar.hidden = hidden;
    this.bar.value = HEAD_START;
    this.fill();
  }

  private fill(): void {
    let [come, all] = [0, 0];
    for (const { state, loaded, total } of this.scene.assets) {
      come += loaded;
      all += state === 'loading' ? total || loaded + GUESS : loaded;
    }
    // A model may turn out to need further files, but a bar that runs backward looks broken.
    this.bar.value = Math.max(this.bar.value, come / all || 0);
  }
}
