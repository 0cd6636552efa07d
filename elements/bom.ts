// What <effect-parts> fetches: the bill of materials, and if it asks for them, its balloons.
import { PartsList } from '../src/features/parts-list/parts-list.ts';

export default class extends PartsList {
  protected readonly loadBalloon = () => import('./balloon.ts').then(({ createBalloon }) => createBalloon);
}
