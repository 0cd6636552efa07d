import { addButton, addChild, addStyles, BADGE, type LiveScene } from '../../core/index.ts';

const STYLES =
  '#row .step{order:2;opacity:1}' +
  '#row .step[aria-disabled=true]{color:#fff5;cursor:default}' +
  '.step:dir(rtl) svg{scale:-1 1}' +
  `#count{${BADGE}order:2;padding:0 11px;border-radius:16px;line-height:30px;white-space:nowrap;direction:ltr;` +
  'font-variant-numeric:tabular-nums}' +
  '#said{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}';

const KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

/** Back and next, with the count between them, and the voice that tells a screen reader of each step. */
export class StepButtons {
  private readonly back: HTMLButtonElement;
  private readonly next: HTMLButtonElement;
  private readonly count: HTMLElement;
  private readonly voice: HTMLElement;

  constructor(scene: LiveScene, turn: (by: number) => void) {
    const add = (name: string, title: string, icon: string, by: number) => {
      const { button, setIcon } = addButton(scene, name, () => turn(by));
      setIcon(title, icon);
      button.classList.add('step');
      button.onkeydown = (event) => {
        const way = KEYS[event.key];
        if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        turn(/Left|Right/.test(event.key) && getComputedStyle(button).direction === 'rtl' ? -way : way);
      };
      return button;
    };
    this.back = add('back', 'Previous step', 'M10 3.5 5.5 8l4.5 4.5', -1);
    this.count = addChild(this.back.parentNode!, 'span', { id: 'count', part: 'step-count' });
    this.next = add('next', 'Next step', 'M6 3.5 10.5 8 6 12.5', 1);
    this.voice = addChild(scene.host.element.shadowRoot!, 'div', { id: 'said' });
    this.voice.setAttribute('role', 'status');
    addStyles(scene, STYLES);
  }

  show(number: number, total: number): void {
    const { back, next, count } = this;
    back.hidden = next.hidden = count.hidden = total < 2;
    count.textContent = `${number} / ${total}`;
    // A button that is really disabled would drop the keyboard's focus.
    back.setAttribute('aria-disabled', `${number <= 1}`);
    next.setAttribute('aria-disabled', `${number >= total}`);
  }

  announce(text: string): void {
    this.voice.textContent = text.trim();
  }
}
