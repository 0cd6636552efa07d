import { inPageOrder, InputWatcher, type LiveScene, type Plugin, type SceneNode } from '../../core/index.ts';
import { type Choice, holds, termsOf, warnOfMistakes } from './choice.ts';
import { ChosenVariants } from './variants.ts';

/** In CSS pixels. */
const CAPTION_GAP = 6;

/** A scene's `<effect-when>` elements, kept in step with the page's inputs. None of this waits for a frame. */
export class Choices implements Plugin {
  private readonly members = new Set<Choice>();
  /** The same, in order. */
  private choices: Choice[] = [];
  private readonly watcher: InputWatcher;
  private readonly variants = new ChosenVariants();
  /** The nodes for which the variants were last worked out. */
  private nodes?: SceneNode[];
  private isQueued = false;
  /** Whether mistakes have been looked for since the scene was last built. */
  private isChecked = false;

  constructor(private readonly scene: LiveScene) {
    this.watcher = new InputWatcher(scene.host.element, () => this.queue());
  }

  get waiting(): boolean {
    return this.isQueued;
  }

  connect(signal: AbortSignal): void {
    const { element } = this.scene.host;
    element.addEventListener('effect-load', () => (this.nodes = undefined), { signal, capture: true });
    element.ownerDocument.addEventListener('DOMContentLoaded', () => this.scene.requestFrame(), { signal });
  }

  add(choice: Choice): void {
    this.members.add(choice);
    this.queue();
  }

  delete(choice: Choice): void {
    this.members.delete(choice);
    this.queue();
  }

  /** Looks at the inputs again once the page's script has finished changing them. */
  queue(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => this.refresh());
  }

  update(): void {
    const { nodes } = this.scene;
    if (nodes !== this.nodes) this.variants.apply(this.choices, (this.nodes = nodes));
  }

  rebuilt(): void {
    this.isChecked = false;
  }

  finished(drawn: boolean): void {
    // An input may stand further down the page than the parser has come.
    if (!drawn || this.isChecked || this.scene.host.element.ownerDocument.readyState === 'loading') return;
    this.isChecked = true;
    for (const choice of this.choices) warnOfMistakes(choice, this.scene.nodes);
    this.stackCaptions();
  }

  overlays(): Element[] {
    return this.choices.map(({ caption }) => caption).filter(({ offsetHeight }) => offsetHeight);
  }

  /** Puts each caption under the one before, and the first under a step's. */
  stackCaptions(): void {
    const above = this.scene.plugins.all.find(({ sequence }) => sequence)?.overlays?.() ?? [];
    const captions = [...above, ...this.overlays()] as HTMLElement[];
    for (const [at, caption] of captions.entries()) {
      if (at < above.length) continue;
      const last = captions[at - 1];
      caption.style.marginTop = last ? `${last.offsetTop + last.offsetHeight + CAPTION_GAP}px` : '';
    }
  }

  private refresh(): void {
    this.isQueued = false;
    const choices = (this.choices = [...this.members].sort(inPageOrder));
    this.watcher.follow(choices.flatMap((choice) => termsOf(choice).map(([, id]): [Element, string] => [choice, id])));
    // The innermost go first, since their words count for the captions around them.
    for (const choice of choices.toReversed()) choice.setApplies(!choice.hidden && holds(choice));
    this.scene.reread();
  }
}
