import { addChild, addStyles, BADGE, ListedButton, type LiveScene, setAttributes } from '../../core/index.ts';
import { turnTo, VIEWS } from './turn-to.ts';

const STYLES =
  `#views{${BADGE}position:absolute;z-index:200;inset:auto 10px 48px auto;display:grid;grid:auto-flow/1fr 1fr;` +
  'max-height:calc(100% - 54px);overflow:auto;padding:4px;border-radius:12px}' +
  '#views button{width:auto;height:auto;padding:6px 12px;border:0;border-radius:8px;background:none;box-shadow:none;' +
  '-webkit-backdrop-filter:none;backdrop-filter:none;opacity:1;text-align:center;outline-offset:-2px}' +
  '#views button:hover{background:#fff3}#views button:last-child{grid-column:1/-1}@media print{#views{display:none}}';

const CUBE = 'M8 1.8l5.5 3.1v6.2L8 14.2l-5.5-3.1V4.9zM2.8 5.1 8 8l5.2-2.9M8 8v6';
const KEYS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** `buttons="views"`: a menu that turns the camera to the front, a side, the top and so on. */
export default class Views extends ListedButton {
  private readonly menu: HTMLElement;

  constructor(scene: LiveScene) {
    super(scene, 'views');
    addStyles(scene, STYLES);
    this.setIcon('Views', CUBE);
    setAttributes(this.button, { 'aria-haspopup': 'menu', 'aria-expanded': 'false' });
    const properties = { id: 'views', part: 'view-menu', hidden: true };
    this.menu = addChild(scene.host.element.shadowRoot!, 'div', properties, { role: 'menu', 'aria-label': 'Views' });
    this.menu.onkeydown = (event) => this.pressKey(event);
  }

  override connect(signal: AbortSignal): void {
    super.connect();
    const closeFromOutside = (event: Event) => {
      if (!event.composedPath().some((target) => target === this.menu || target === this.button)) this.end();
    };
    this.scene.host.element.ownerDocument.addEventListener('pointerdown', closeFromOutside, { signal, capture: true });
  }

  protected press(): void {
    const { scene, menu } = this;
    if (!menu.hidden) return this.end();
    const { minElevation, maxElevation } = scene.values;
    menu.replaceChildren();
    for (const [name, azimuth, elevation] of VIEWS) {
      // The front and the sides are seen from as near to level as the page allows.
      if (elevation && (elevation < (minElevation ?? -90) || elevation > (maxElevation ?? 90))) continue;
      this.addItem(name, () => turnTo(scene, azimuth, elevation));
    }
    this.addItem('First view', () => {
      scene.camera.glide(true);
      scene.redraw();
    });
    menu.hidden = false;
    this.button.setAttribute('aria-expanded', 'true');
    menu.querySelector('button')!.focus({ preventScroll: true });
  }

  protected end(): void {
    if (this.menu.matches(':focus-within')) this.button.focus({ preventScroll: true });
    this.menu.hidden = true;
    this.button.setAttribute('aria-expanded', 'false');
  }

  private addItem(textContent: string, choose: () => void): void {
    const onclick = () => {
      this.end();
      choose();
    };
    addChild(this.menu, 'button', { textContent, tabIndex: -1, onclick }, { role: 'menuitem' });
  }

  private pressKey(event: KeyboardEvent): void {
    const { key, target } = event;
    const items = [...this.menu.querySelectorAll('button')];
    if (key === 'Tab') return this.end();
    if (key === 'Escape') this.end();
    else if (key in KEYS) items.at((items.indexOf(target as HTMLButtonElement) + KEYS[key]) % items.length)!.focus();
    else return;
    event.preventDefault();
  }
}
