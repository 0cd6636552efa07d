import type { ReactiveController } from 'lit';
import { Retry } from '../util/retry.ts';
import { attribute, AttributeElement } from './attribute-element.ts';
import { text } from './attribute-types.ts';

/**
 * Something for the reader that works on another element, from anywhere in the page. Only this shell is always
 * registered, so that it is found, in shadow roots too, with nothing watching the page. The rest is fetched.
 */
export abstract class ToolElement extends AttributeElement {
  static override properties = { target: { attribute: false } };

  /** The id of the element that it is for. Without it, its parent. */
  @attribute(text()) for!: string | null;

  /** The element that it is for, if that has no id. It wins over `for`. */
  declare target?: Element | null;

  private tool?: ReactiveController;
  private retry?: Retry;

  protected abstract fetchTool(): Promise<{ default: new (host: ToolElement) => ReactiveController }>;

  protected override async scheduleUpdate(): Promise<void> {
    try {
      this.tool ??= new (await this.fetchTool()).default(this);
      this.clearFailures();
    } catch (error) {
      if (!this.retry) this.fail(`Could not load its script: ${(error as Error).message}`);
      (this.retry ??= new Retry(() => this.requestUpdate())).failed();
    }
    void super.scheduleUpdate();
  }

  protected override valueChanged(): void {
    this.requestUpdate();
  }

  protected override probeAdded(): void {}
}
