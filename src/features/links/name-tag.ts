import { addChild, addStyles, BADGE, clamp, type LiveScene, nameOf, pieceOf, type Plugin } from '../../core/index.ts';

const STYLES =
  `#name{${BADGE}position:absolute;left:0;top:0;z-index:101;width:max-content;max-width:80%;padding:3px 10px;` +
  'border-radius:8px;overflow-wrap:break-word;pointer-events:none}@media print{#name{display:none}}';

/** How far above the pointer it stands, in CSS pixels. A finger hides more. */
const LIFT = { mouse: 12, touch: 32 };
/** From the scene's edge. */
const PADDING = 4;
/** Where there is no room above, it stands this far below, clear of the cursor. */
const DROP = 24;

/** Shows the name of the part under the pointer, for hover effects that have `show-name`. */
export default class NameTag implements Plugin {
  private readonly tag: HTMLElement;
  private pointer?: { x: number; y: number; lift: number };
  private size = [0, 0];

  constructor(private readonly scene: LiveScene) {
    addStyles(scene, STYLES);
    const { element, pictureBox } = scene.host;
    // The keyboard has a label of its own, which is read out.
    this.tag = addChild(element.shadowRoot!, 'div', { id: 'name', part: 'name', hidden: true });
    this.tag.setAttribute('aria-hidden', 'true');
    const follow = ({ offsetX, offsetY, pointerType }: PointerEvent) => {
      this.pointer = { x: offsetX, y: offsetY, lift: pointerType === 'touch' ? LIFT.touch : LIFT.mouse };
      this.place();
    };
    pictureBox.addEventListener('pointermove', (event) => event.pointerType === 'touch' || follow(event), {
      passive: true,
    });
    pictureBox.addEventListener('pointerdown', follow, { passive: true });
  }

  finished(): void {
    const { tag } = this;
    const item = this.scene.hover.hits.pointer?.item;
    const node = item?.effects.find(({ values }) => values.showName);
    const name = item && node ? nameOf(item, pieceOf(item, node)) || item.placement.node.host.element.title : '';
    if (name === tag.textContent) return;
    tag.textContent = name;
    this.size = [0, 0];
    this.place();
  }

  private place(): void {
    const { tag, pointer } = this;
    const { width, pixelRatio } = this.scene.viewport;
    const isHidden = !pointer || !tag.textContent;
    if (tag.hidden !== isHidden) tag.hidden = isHidden;
    if (isHidden) return;
    if (!this.size[0]) this.size = [tag.offsetWidth, tag.offsetHeight];
    const [across, down] = this.size;
    const left = clamp(pointer.x - across / 2, PADDING, width / pixelRatio - across - PADDING);
    const above = pointer.y - pointer.lift - down;
    tag.style.translate = `${Math.round(left)}px ${Math.round(above < PADDING ? pointer.y + DROP : above)}px`;
  }
}
