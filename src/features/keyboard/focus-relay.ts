import { AccessController, type LiveScene, type Plugin } from '../../core/index.ts';

/** What is below `parent`, in the order in which Tab goes through it. */
function below(parent: Element): HTMLElement[] {
  const slotted = (parent as Partial<HTMLSlotElement>).assignedElements?.();
  const children = [...(slotted ?? (parent.shadowRoot ?? parent).children)] as HTMLElement[];
  return children.flatMap((child) => [child, ...below(child)]);
}

/** Passes the focus from the tab stop of a scene that was loading to the first of its hotspots or buttons. */
export default class FocusRelay implements Plugin {
  private readonly access: AccessController;

  constructor(private readonly scene: LiveScene) {
    const access = (this.access = scene.plugins.use(AccessController));
    access.earlyTabStop.onblur = () => (access.earlyTabStop.hidden = access.isComplete);
  }

  finished(): void {
    if (!this.access.isComplete) return;
    this.scene.plugins.remove(this);
    // After the frame, in which hotspots and buttons show themselves.
    queueMicrotask(() => this.passOn());
  }

  private passOn(): void {
    const { earlyTabStop, enteredBackward } = this.access;
    const all = below(this.scene.host.element);
    const later = all.slice(all.indexOf(earlyTabStop) + 1).filter(({ tabIndex }) => tabIndex >= 0);
    // Those that are hidden or disabled refuse the focus.
    for (const element of enteredBackward ? later.toReversed() : later) {
      if (earlyTabStop.matches(':focus')) element.focus();
    }
    earlyTabStop.hidden = !earlyTabStop.matches(':focus');
  }
}
