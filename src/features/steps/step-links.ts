import { calmQuery, FOCUSABLE, linkedElement, nearestNames, rootsAround } from '../../core/index.ts';
import type { Stepper, Step } from './step.ts';

const targetOf = (step: Step) => linkedElement(step, step.linkedTo);

/** How far an element is from the middle of the screen, or of the box that scrolls it. */
function distanceOf(element: Element, scroller: Node): number {
  const { top, bottom, height } = element.getBoundingClientRect();
  const port = (scroller as Partial<Element>).getBoundingClientRect?.();
  const middle = port ? port.top + port.height / 2 : element.ownerDocument.defaultView!.innerHeight / 2;
  return height ? Math.max(top - middle, middle - bottom) : Infinity;
}

/** Ties steps to the page elements that their `linked-to` names. Those may come later, or be replaced. */
export class StepLinks {
  private readonly observer = new MutationObserver(() => this.markCurrent());
  private marked?: HTMLElement | null;
  /** Those that are in the tab order only for their steps' sake. */
  private readonly tabStops = new Set<HTMLElement>();
  /** The step whose element was nearest to the middle at the last scroll. */
  private nearest?: Step;
  /** The element that the page is being scrolled to, and how far it has yet to come. */
  private bound?: { target: Element; distance: number };
  private readonly checked = new WeakSet<Step[]>();

  constructor(private readonly procedure: Stepper) {}

  connect(signal: AbortSignal): void {
    signal.addEventListener('abort', () => this.observer.disconnect());
    for (const root of rootsAround(this.procedure.element)) {
      root.addEventListener('click', (event) => this.choose(event), { signal });
      root.addEventListener('keydown', (event) => this.press(event as KeyboardEvent), { signal });
      root.addEventListener('scroll', ({ target }) => this.follow(target as Node), { signal, capture: true });
      this.observer.observe(root, { childList: true, subtree: true });
    }
    // A page may open, or be returned to, part of the way down.
    queueMicrotask(() => queueMicrotask(() => this.follow(this.procedure.element.ownerDocument, true)));
  }

  markCurrent(): void {
    const { steps, current } = this.procedure;
    const target = current && targetOf(current);
    if (target !== this.marked) {
      this.marked?.removeAttribute('aria-current');
      (this.marked = target)?.setAttribute('aria-current', 'step');
    }
    if (!steps.includes(this.nearest!)) this.nearest = undefined;
    const targets = steps.map(targetOf);
    for (const stop of this.tabStops) {
      if (!targets.includes(stop) && this.tabStops.delete(stop)) stop.removeAttribute('tabindex');
    }
    for (const each of targets) {
      if (!each || each.matches(FOCUSABLE) || each.querySelector(FOCUSABLE)) continue;
      each.tabIndex = 0;
      this.tabStops.add(each);
    }
  }

  /** Warns of ids that the page, once it has loaded, does not have. */
  checkTargets(): void {
    const { steps, element } = this.procedure;
    if (this.checked.has(steps) || element.ownerDocument.readyState === 'loading') return;
    this.checked.add(steps);
    for (const step of steps) {
      if (!step.linkedTo || targetOf(step)) continue;
      const ids = [...rootsAround(step)].flatMap((root) => [...(root as Document).querySelectorAll('[id]')]);
      const nearest = nearestNames(step.linkedTo, [...new Set(ids.map(({ id }) => id))]);
      const offer = nearest.length ? ` Nearest: "${nearest.join('", "')}".` : '';
      step.warn(`linked-to: the page has no element with the id "${step.linkedTo}".${offer}`);
    }
  }

  /** With `scroll-steps`, the text must keep up with the buttons. */
  reveal(step: Step): void {
    const target = this.procedure.scene.values.scrollSteps && targetOf(step);
    if (!target) return;
    this.bound = { target, distance: Infinity };
    target.scrollIntoView({ block: 'center', behavior: calmQuery().matches ? 'instant' : 'smooth' });
  }

  private choose(event: Event): void {
    const { procedure } = this;
    const targets = procedure.steps.map(targetOf);
    const path = event.composedPath();
    const hit = path.find((node) => targets.includes(node as HTMLElement));
    // A scene may lie inside a linked element, and its own buttons must not be overruled.
    if (!hit || path.includes(procedure.element.shadowRoot!)) return;
    procedure.go(procedure.steps[targets.indexOf(hit as HTMLElement)]);
  }

  private press(event: KeyboardEvent): void {
    if (!['Enter', ' '].includes(event.key) || !this.tabStops.has(event.composedPath()[0] as HTMLElement)) return;
    event.preventDefault();
    this.choose(event);
  }

  private follow(scroller: Node, mustBeThere = false): void {
    const { procedure, bound } = this;
    if (!procedure.scene.values.scrollSteps) return;
    let nearest: Step | undefined;
    let least = mustBeThere ? 0 : Infinity;
    for (const step of procedure.steps) {
      const target = targetOf(step);
      const scrolls = target && (scroller === target.ownerDocument || scroller.contains(target));
      const distance = scrolls ? distanceOf(target, scroller) : Infinity;
      if (distance < least) [nearest, least] = [step, distance];
    }
    if (!nearest) return;
    // On the way to a step, those in between are passed over.
    const distance = bound && distanceOf(bound.target, scroller);
    if (bound && distance! > 0 && distance! <= bound.distance) bound.distance = distance!;
    else this.bound = undefined;
    if (nearest !== this.nearest && !this.bound) procedure.go(nearest);
    this.nearest = nearest;
  }
}
