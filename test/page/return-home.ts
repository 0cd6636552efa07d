import type { LiveScene, Plugin } from '../../src/core/index.ts';

/** Glides back to the page's view once the reader has left the camera alone for `return-after` seconds. */
export default class ReturnHome implements Plugin {
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly scene: LiveScene) {}

  finished(): void {
    const { camera, plugins, values } = this.scene;
    // A scene that turns by itself has frames all the time, so a frame is no sign of the reader.
    const isLeftAlone = camera.isAway && !camera.rig.easing;
    if (!values.returnAfter || !isLeftAlone) this.dispose();
    else this.timer ??= setTimeout(() => plugins.call('resetView'), values.returnAfter * 1000);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
