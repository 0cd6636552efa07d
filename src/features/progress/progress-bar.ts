import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import type { FeatureContext } from '../../dom/feature-loader.ts';
import type { SlownessMonitor } from '../../dom/slowness-monitor.ts';
import { addChild } from '../../dom/children.ts';
import { styles } from '../../dom/scene-styles.ts';

styles.push(
  'progress{position:absolute;inset:0;width:100%;height:3px;appearance:none;border:0;background:#8883;color:#3b82f6}' +
    'progress::-webkit-progress-bar{background:none}' +
    'progress::-webkit-progress-value{background:currentColor;transition:width .2s}' +
    'progress::-moz-progress-bar{background:currentColor}@media print{progress{display:none}}',
);

/** A file of unknown length is taken to have this many bytes still to come. */
const GUESS = 1e6;
/** So that there is a bar to see before the first byte. */
const HEAD_START = 0.04;

/** Shows how far a slow download has come. */
export default class ProgressBar implements Behavior {
  private readonly scene: LiveScene;
  private readonly slowness: SlownessMonitor;
  private readonly bar: HTMLProgressElement;

  constructor(scene: LiveScene, { slowness }: FeatureContext) {
    const { element } = scene.host;
    this.scene = scene;
    this.slowness = slowness;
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
