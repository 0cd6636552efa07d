import {
  AccessController,
  addStyles,
  BADGE,
  emptyBox,
  enter,
  firePointerEvent,
  type Hit,
  hitOn,
  includeItem,
  isCheckable,
  type Item,
  labelOf,
  linkedElement,
  type LiveScene,
  middleOf,
  nameOf,
  pieceOf,
  type Plugin,
} from '../../core/index.ts';

const STYLES =
  `#stop{${BADGE}max-width:calc(100% - 100px);padding:6px 12px;` +
  'border-radius:16px;outline:2px solid #3b82f6;outline-offset:1px;scroll-margin:10px}' +
  '#stop:not(:focus){opacity:0}@media print{#stop{opacity:0}}';

/** As by the pointer. */
const PASSED_OVER = ['ghost', 'gone'];
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const hitAtMiddle = (item: Item) => hitOn(item, middleOf(includeItem(emptyBox(), item)) as Hit['position']);

/** A row of a parts list, or an input's label, says what its parts are called together. */
function nameOfLink(element: HTMLElement): string | undefined {
  const text = isCheckable(element)
    ? (element.getAttribute('aria-label') ?? element.labels?.[0]?.innerText)
    : element.innerText;
  return text?.replace(/\s+/g, ' ').trim();
}

/** Whether one of an item's effects is the label of a checked input. */
const isChecked = ({ effects }: Item) =>
  effects.some(({ host, values }) => {
    const linked = linkedElement(host.element, values.linkedTo);
    return isCheckable(linked) && linked.checked;
  });

/** One item for each thing that lights up on its own, and what to call it. */
function targetsOf(scene: LiveScene): [Item, string][] {
  const { alt } = scene.values;
  const seen = new Set<string>();
  const targets = new Map<Item, string>();
  for (const node of scene.effects.filter(({ effect }) => effect!.hover)) {
    const { eachPart, parts, linkedTo } = node.values;
    const linked = linkedElement(node.host.element, linkedTo);
    const listed = !eachPart && linked && nameOfLink(linked);
    for (const item of scene.coveredBy(node)) {
      const mesh = item.placement.node;
      const piece = pieceOf(item, node);
      const key = `${node.index} ${mesh.index} ${eachPart ? (piece?.node ?? item.part.node) : ''}`;
      // A model that is on its way has only a placeholder.
      if (seen.has(key) || PASSED_OVER.includes(item.listedPresence) || mesh.files.src?.state === 'loading') continue;
      seen.add(key);
      const title = mesh.host.element.title || node.host.element.title || listed;
      const own = nameOf(item, piece);
      const name = (eachPart && own) || title || (parts && own) || labelOf(item) || mesh.values.shape || alt || 'Model';
      if (eachPart || !targets.has(item)) targets.set(item, name);
    }
  }
  return [...targets];
}

/** Does by keyboard what the pointer does: lights one part after another, says its name, and clicks it. */
export default class PartStepper implements Plugin {
  private readonly stop: HTMLElement;
  private targets?: [Item, string][];
  private index = 0;

  constructor(private readonly scene: LiveScene) {
    const stop = scene.plugins.use(AccessController).partsTabStop;
    addStyles(scene, STYLES);
    this.stop = Object.assign(stop, { part: 'label' });
    stop.setAttribute('aria-description', 'Arrow keys step through the parts. Enter selects one.');
    stop.onfocus = stop.onblur = () => this.show();
    stop.onkeydown = (event) => this.press(event);
    this.show();
  }

  rebuilt(): void {
    this.targets = undefined;
    // Not in the middle of a frame, since it fires events.
    queueMicrotask(() => this.show());
  }

  private press(event: KeyboardEvent): void {
    const { key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === 'Enter' || key === ' ') firePointerEvent('effect-click', this.scene.hover.hits.keyboard as Hit);
    else if (key === 'Home' || key === 'End') this.index = key === 'End' ? -1 : 0;
    else if (key in STEPS) this.index += STEPS[key];
    else return;
    event.preventDefault();
    event.stopPropagation();
    this.show();
    this.stop.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  private show(): void {
    const { scene, stop } = this;
    const isFocused = scene.host.element.shadowRoot!.activeElement === stop;
    const targets = isFocused && scene.list ? (this.targets ??= targetsOf(scene)) : [];
    const count = targets.length;
    if (!count) return enter(scene, 'keyboard', null);
    const [item, name] = targets[(this.index = (this.index + count) % count)];
    const text = [name, isChecked(item) && 'checked', count > 1 && `${this.index + 1} of ${count}`]
      .filter(Boolean)
      .join(', ');
    if (stop.textContent !== text) stop.textContent = text;
    enter(scene, 'keyboard', hitAtMiddle(item));
  }
}
