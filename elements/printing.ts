// What a scene with steps fetches for paper: the booklet, and the parts under each of its figures.
import Booklet from '../src/features/export/booklet.ts';
import { StepParts } from '../src/features/parts-list/step-parts.ts';
import type { LiveScene } from '../src/runtime/live-scene.ts';

export default class extends Booklet {
  constructor(scene: LiveScene) {
    super(scene);
    scene.plugins.use(StepParts);
  }
}
