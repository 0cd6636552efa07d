import {
  eventHits,
  InputWatcher,
  isCheckable,
  type Item,
  linkedElement,
  type LiveScene,
  type SceneNode,
} from '../../core/index.ts';

/** Has each effect that is `linked-to` a checkbox or radio act as that input's `<label>`. */
export class InputLabels {
  private readonly watcher: InputWatcher;
  private isOverLabel = false;

  /** `changed` is called when one of the inputs has been checked or cleared. */
  constructor(
    private readonly scene: LiveScene,
    changed: () => void,
  ) {
    this.watcher = new InputWatcher(scene.host.element, changed);
  }

  connect(signal: AbortSignal): void {
    const click = (event: Event) => this.inputAt(eventHits.get(event)?.item)?.click();
    this.scene.host.element.addEventListener('effect-click', click, { signal });
    signal.addEventListener('abort', () => this.watcher.follow([]));
  }

  follow(nodes: SceneNode[]): void {
    this.watcher.follow(nodes.map(({ host, values }) => [host.element, values.linkedTo]));
  }

  inputOf({ host, values }: SceneNode): HTMLInputElement | undefined {
    const element = linkedElement(host.element, values.linkedTo);
    return isCheckable(element) ? element : undefined;
  }

  /** Shows by the cursor that the part under it can be clicked. */
  showCursor(): void {
    const { hover, host } = this.scene;
    const isOverLabel = this.inputAt(hover.hits.pointer?.item)?.matches(':enabled') ?? false;
    if (isOverLabel !== this.isOverLabel) host.pictureBox.style.cursor = isOverLabel ? 'pointer' : '';
    this.isOverLabel = isOverLabel;
  }

  /** That of the innermost effect that has one. */
  private inputAt(item?: Item): HTMLInputElement | undefined {
    return item?.effects.map((node) => this.inputOf(node)).find(Boolean);
  }
}
