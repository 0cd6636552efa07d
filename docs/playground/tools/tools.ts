// What a click in the picture does, and which parts are picked.
import { DIMENSION, isSwitch, LABEL, SCENE, takesParts } from '../markup/catalogue.ts';
import { type Item, selfAndAncestors } from '../markup/outline.ts';
import { entriesOf, listOf, NO_PARTS, toggleParts } from '../markup/part-lists.ts';
import { isGizmo } from '../preview/gizmos.ts';
import type { EffectMesh, EffectScene, PickResult } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { onPlainClick } from './clicks.ts';
import { addLabel, pinTo, setPivot } from './marks.ts';
import { Measuring } from './measuring.ts';
import { containerOf, linkSelectionToSteps } from './steps.ts';
import { UnkeptView } from './unkept-view.ts';

export const TOOLS = ['Select', 'Move', 'Label', 'Measure'] as const;
export type Tool = (typeof TOOLS)[number];

/** It fires `placed` when a click has added an element, and `reveal` when one has picked a part. */
export class Tools extends EventTarget {
  tool: Tool = 'Select';
  /** Once something has been done to the picked parts, the next click starts afresh. */
  isSelectionUsed = false;
  readonly measuring: Measuring;
  /** Present while a click sets the pivot of the picked parts. */
  turning?: { axis: number };
  readonly unkeptView: UnkeptView;
  private picks?: { element: EffectMesh; tree: unknown; selectors: string[] };

  constructor(private readonly session: Session) {
    super();
    this.unkeptView = new UnkeptView(session);
    this.measuring = new Measuring(session, () => this.placed(session.selected!));
    linkSelectionToSteps(session);
    session.preview.onLoad((view) => {
      onPlainClick(view, (click, pressed) => void this.point(click, pressed));
      view.addEventListener('effect-step', () => {
        this.measuring.stop();
        this.unkeptView.offer();
        session.changed();
      });
    });
  }

  /** The picked parts' selectors. They end with their model. */
  get picked(): string[] {
    const { element, tree, selectors = [] } = this.picks ?? {};
    return element?.isConnected && element.partTree === tree ? selectors : [];
  }

  /** The model that the tools and the tree of parts are about. */
  get model(): Item | undefined {
    const { session } = this;
    const models = session.outline.items.filter(
      (item) => item.attributes.has('src') && session.elementOf<EffectMesh>(item)?.partTree?.length,
    );
    if (this.picked.length) return models.find((item) => session.elementOf(item) === this.picks!.element);
    const near = (item: Item) => models.find((model) => selfAndAncestors(model).includes(item));
    return selfAndAncestors(session.selected).map(near).find(Boolean) ?? models[0];
  }

  /** The selected element, if clicks set its `parts` or its `anchor`. */
  get targeted(): Item | undefined {
    const { selected } = this.session;
    if (!selected || this.tool !== 'Select' || selected.attributes.has('from')) return undefined;
    return selected.tag === LABEL || takesParts(selected.tag) ? selected : undefined;
  }

  /** The list that the tree of parts ticks. */
  get list(): string {
    const { targeted } = this;
    return targeted
      ? (targeted.attributes.get(targeted.tag === LABEL ? 'anchor' : 'parts') ?? '')
      : listOf(this.picked);
  }

  use(tool: Tool): void {
    this.tool = tool;
    this.turning = undefined;
    this.stopTargeting();
  }

  /** About the vertical at first, as a door turns. */
  startTurning(axis = 1): void {
    this.turning = { axis };
    this.session.changed();
  }

  stopTargeting(): void {
    const { session, model } = this;
    if (this.targeted) {
      const choices = [...(model ? [containerOf(session, model)] : []), ...selfAndAncestors(session.selected)];
      session.select(choices.find(({ tag }) => tag !== LABEL && !takesParts(tag)) ?? session.selected!);
    }
    session.changed();
  }

  pick(model: Item | undefined, selectors: string[]): void {
    const element = this.session.elementOf<EffectMesh>(model);
    this.picks = element && { element, tree: element.partTree, selectors };
    this.isSelectionUsed = false;
    this.turning = undefined;
    this.session.changed();
  }

  /** Puts parts in the list, or takes them out: the targeted element's, or else that of the picked parts. */
  toggle(model: Item, selectors: string[]): void {
    const { session, targeted } = this;
    const element = session.elementOf(targeted);
    if (targeted?.tag === LABEL) {
      return session.setAttributes(element, { anchor: selectors[0], 'anchor-point': null, position: null });
    }
    const before = targeted || model === this.model ? this.list : '';
    const covered = coveredBy(session.elementOf<EffectMesh>(model)!, before);
    const wanted = selectors.filter((selector) => !covered.has(selector));
    const list = toggleParts(before === NO_PARTS ? '' : before, wanted.length ? wanted : selectors, !wanted.length);
    if (!targeted) return this.pick(model, entriesOf(list ?? ''));
    session.setAttributes(element, { parts: list ?? NO_PARTS });
  }

  private async point(event: MouseEvent, target: Element): Promise<void> {
    const mark = target.closest(`${LABEL}, ${DIMENSION}`);
    const item = mark && !isGizmo(mark) && this.session.itemOf(mark);
    if (item) return this.placed(item);
    if (target.localName !== SCENE || this.tool === 'Measure') return;
    // A part is usually ghosted to get at what lies behind it, so a ghost is taken only if nothing does, or with Alt.
    const pick = (ghosts: boolean) => (target as EffectScene).pick(event.clientX, event.clientY, { ghosts });
    const spot = (await pick(event.altKey)) ?? (await pick(true));
    if (spot) this.click(spot);
    else if (!this.turning) this.pick(undefined, []);
  }

  private click(spot: PickResult): void {
    const { session, tool } = this;
    const { element, selector } = spot;
    const model = session.itemOf(element);
    const { targeted } = this;
    if (!model) return;
    if (this.turning && this.picked.length && !targeted) {
      if (model === this.model) setPivot(session, model, this.list, spot);
    } else if (tool === 'Label') {
      addLabel(session, model, spot);
      this.placed(session.selected!);
    } else if (targeted?.tag === LABEL && covers(targeted, model)) {
      session.setAttributes(session.elementOf(targeted), pinTo(session, targeted.parent!, spot));
    } else if (!selector) {
      session.select(model);
    } else {
      if (targeted && !covers(targeted, model))
        session.select(selfAndAncestors(model).find(({ tag }) => !takesParts(tag))!);
      const keepsPicks = tool === 'Move' && this.picked.includes(selector);
      if (!this.targeted && !keepsPicks && (this.isSelectionUsed || tool === 'Move')) this.pick(model, [selector]);
      else if (!keepsPicks) this.toggle(model, [selector]);
      this.dispatchEvent(new CustomEvent('reveal', { detail: selector }));
    }
    session.changed();
  }

  private placed(item: Item): void {
    this.session.select(item);
    this.dispatchEvent(new Event('placed'));
  }
}

/** The selectors that count as being in a list. */
export const coveredBy = (model: EffectMesh, list: string): Set<string> =>
  new Set(list ? [...model.matchParts(list), ...entriesOf(list)] : []);

/** Whether an element wraps a model, is `for` it, or is a child of something that does. */
function covers(item: Item, model: Item): boolean {
  if (item.attributes.has('for'))
    return selfAndAncestors(model).some(({ attributes }) => attributes.get('id') === item.attributes.get('for'));
  const container = isSwitch(item.parent?.tag) ? item.parent!.parent : item.parent;
  const holdsModels = item.attributes.has('src') || item.children.some(({ attributes }) => attributes.has('src'));
  return selfAndAncestors(model).includes(item) || (!holdsModels && selfAndAncestors(model).includes(container!));
}
