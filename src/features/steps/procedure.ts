import {
  type AttributeElement,
  checkSelectors,
  clamp,
  EffectStepEvent,
  inPageOrder,
  type Item,
  type LiveScene,
  type Plugin,
  type Sequence,
  type StepPreview,
} from '../../core/index.ts';
import { Assembly } from './assembly.ts';
import { setsView, StepCamera } from './camera.ts';
import { StepButtons } from './step-buttons.ts';
import { StepLinks } from './step-links.ts';
import type { Step } from './step.ts';
import { StepTransition } from './transition.ts';

/** The height of the row of buttons, with the space under it. */
const BUTTON_ROW = 42;

/** A scene's steps, and which is current. None of this waits for a frame, so it works without a picture too. */
export class Procedure implements Plugin, Sequence {
  /** Those that are not hidden, in order. */
  steps: Step[] = [];
  current?: Step;
  readonly element: AttributeElement;
  private readonly members = new Set<Step>();
  private readonly buttons: StepButtons;
  private readonly links: StepLinks;
  private readonly assembly: Assembly;
  private readonly camera: StepCamera;
  private readonly transition: StepTransition;
  /** The current step's place, from 1; 0 while there is none. */
  private number = 0;
  private asked?: unknown;
  private isQueued = false;
  /** The step that an export shows in place of the current one. */
  private previewed?: StepPreview;

  constructor(readonly scene: LiveScene) {
    this.element = scene.host.element as AttributeElement;
    this.buttons = new StepButtons(scene, (by) => this.turn(by));
    this.links = new StepLinks(this);
    this.camera = new StepCamera(this.element);
    // A transition eases toward what the assembly has set.
    this.assembly = scene.plugins.use(Assembly);
    this.transition = scene.plugins.use(StepTransition);
  }

  get sequence(): Sequence {
    return this;
  }

  get movedItems(): Item[] {
    return this.assembly.movedItems;
  }

  private get shown(): Step | undefined {
    return this.previewed ? this.steps[this.previewed.step - 1] : this.current;
  }

  connect(signal: AbortSignal): void {
    this.links.connect(signal);
  }

  attributeChanged(name: string): void {
    if (name === 'step' && this.asked !== this.scene.values.step) this.queue();
  }

  add(step: Step): void {
    this.members.add(step);
    this.queue();
  }

  delete(step: Step): void {
    this.members.delete(step);
    this.queue();
  }

  /** Whether `settled()` must wait for a change to be applied. */
  get waiting(): boolean {
    return this.isQueued;
  }

  rebuilt(): void {
    // In a hidden tab, no observer tells that the caption has got its box.
    if (!this.scene.visible) this.flush();
    for (const step of this.steps)
      if (step.focusParts) checkSelectors(step, 'focus-parts', step.focusParts, this.scene.nodes);
  }

  finished(drawn: boolean): void {
    if (drawn) this.links.checkTargets();
  }

  flush(): void {
    this.shown?.makeRoom();
  }

  overlays(): Element[] {
    return this.shown?.caption.offsetHeight ? [this.shown.caption] : [];
  }

  preview(preview?: StepPreview): void {
    const before = this.shown;
    if (!preview && !this.previewed) return;
    this.previewed = preview;
    this.apply();
    const { shown } = this;
    if (shown && shown !== before) this.transition.start(shown.duration, !!preview && setsView(shown));
  }

  /** Makes a step current, as the reader asks. The scene's attribute is the state. */
  go(step: Step): void {
    if (step !== this.current) this.element.setAttribute('step', `${this.steps.indexOf(step) + 1}`);
  }

  /** Looks at the steps again once the page's script has finished changing them. */
  queue(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => this.refresh());
  }

  private turn(by: number): void {
    const step = this.steps[this.number - 1 + by];
    if (!step) return;
    this.go(step);
    this.links.reveal(step);
  }

  /** Has the scene show its step. Returns whether the camera's attributes have changed. */
  private apply(): boolean {
    const { scene, steps, shown, previewed } = this;
    const number = previewed?.step ?? this.number;
    for (const step of this.members) {
      const at = steps.indexOf(step) + 1;
      step.setState(
        step === shown,
        step === shown || (at > 0 && at < number && step.keep),
        !previewed || !!previewed.caption,
      );
    }
    this.assembly.follow(steps, shown);
    const hasOtherCamera = this.camera.apply(shown);
    scene.framing.reserve(this, { bottom: steps.length > 1 && (!previewed || previewed.buttons) ? BUTTON_ROW : 0 });
    scene.reaim();
    return hasOtherCamera;
  }

  private refresh(): void {
    const { scene, element, current: before, number: previous } = this;
    const asked = (this.asked = scene.values.step);
    const steps = (this.steps = [...this.members].filter(({ hidden }) => !hidden).sort(inPageOrder));
    const number = (this.number = steps.length && clamp(Math.round(asked), 1, steps.length));
    const current = (this.current = steps[number - 1]);
    this.isQueued = false;
    if (current && number !== asked && element.ownerDocument.readyState !== 'loading') {
      element.warn(`step="${asked}" is not one of its steps, which are 1 to ${steps.length}. Using "${number}".`);
    }

    const hasOtherCamera = this.apply();
    this.buttons.show(number, steps.length);
    this.links.markCurrent();
    if (!before || !current || (current === before && number === previous)) return;
    // A framework that only replaces a step's element must not take the view from the reader.
    this.transition.start(current.duration, setsView(current) && (number !== previous || hasOtherCamera));
    this.buttons.announce(`Step ${number} of ${steps.length}. ${current.describe()}`);
    element.dispatchEvent(new EffectStepEvent(number, previous, current));
  }
}
