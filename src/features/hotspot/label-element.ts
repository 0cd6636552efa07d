import { CompanionElement, type LiveScene, type Rect } from '../../core/index.ts';
import { Board } from './board.ts';
import { Label, type Labelled, type Sheet } from './label.ts';

/** An element whose content stands over the picture. Its scene's board gives it its turn in each frame. */
export abstract class LabelElement extends CompanionElement implements Labelled {
  /** @internal */
  readonly label = new Label(this);
  /** @internal */
  abstract readonly hasLeader: boolean;
  /** @internal */
  abstract readonly margin: number;
  /** @internal */
  abstract readonly layoutKey: string;

  /** @internal */
  abstract forgetLayout(): void;
  /** @internal */
  abstract bind(): boolean;
  /** @internal */
  abstract track(sheet: Sheet, room: Rect): void;

  override disconnectedCallback(): void {
    if (this.scene) this.scene.plugins.use(Board).delete(this);
    super.disconnectedCallback();
  }

  protected override joining(scene: LiveScene): void {
    scene.plugins.use(Board).add(this, this);
  }

  /** Has it look for what it refers to again. @internal */
  protected rebind(): void {
    if (this.scene) this.scene.plugins.use(Board).rebuilt();
  }
}
