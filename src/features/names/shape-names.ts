import '../../model/names.ts';
import type { Plugin } from '../../runtime/plugin.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';

/** Lists such as `parts="*"` on shapes, which have no reader to bring the code that reads them. */
export default class ShapeNames implements Plugin {
  readonly waiting = false;

  constructor(scene: LiveScene) {
    scene.restructure();
  }
}
