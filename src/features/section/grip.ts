import {
  addChild,
  addStyles,
  BADGE,
  clamp,
  dropClick,
  type LiveScene,
  locate,
  setAttributes,
} from '../../core/index.ts';

const STYLES =
  `.grip{${BADGE}position:absolute;left:-15px;top:-15px;width:30px;height:30px;border-radius:50%;border-color:#fffa;` +
  'cursor:grab;touch-action:none;-webkit-user-select:none;user-select:none;outline-offset:2px}' +
  '.grip:active{cursor:grabbing}' +
  // A finger gets more room than the eye.
  '.grip:before{content:"";position:absolute;inset:-8px;border-radius:50%}' +
  '.grip:after{content:"";position:absolute;inset:9px 5px;background:currentColor;forced-color-adjust:none;' +
  'clip-path:polygon(0 50%,30% 0,30% 41%,70% 41%,70% 0,100% 50%,70% 100%,70% 59%,30% 59%,30% 100%)}' +
  '#picture[inert]~.grip{display:none}@media print{.grip{display:none}}';

export type Pair = [x: number, y: number];

/** A number that a grip sets. */
export interface Slide {
  value: number;
  min: number;
  max: number;
  /** How far an arrow key moves it. */
  step: number;
  text: string;
  /** Where the grip is, and how far it goes for each unit of the value, in CSS pixels from the top left. */
  at: Pair;
  perUnit: Pair;
}

/** A drag over the whole range is at least this long, in CSS pixels, however foreshortened its path. */
const SHORTEST = 160;
const EDGE = 18;
const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 5,
  PageDown: -5,
  Home: -Infinity,
  End: Infinity,
};
/** None of these goes on to the camera, or to a carousel or a link around the scene. */
const PRESSES = 'pointerdown pointermove pointerup pointercancel mouseup mousemove touchstart touchmove touchend';
const ACTIONS = 'mousedown click dblclick auxclick contextmenu dragstart';

/** A round slider that lies over the picture. */
export class Grip {
  readonly element: HTMLElement;
  private readonly scene: LiveScene;
  private slide!: Slide;
  private size: Pair = [0, 0];
  private drag?: { pointerId: number; from: Pair; value: number; perUnit: Pair };

  constructor(scene: LiveScene, label: string, set: (value: number) => void) {
    addStyles(scene, STYLES);
    this.scene = scene;
    const aria = { role: 'slider', 'aria-label': label };
    const properties = { className: 'grip', part: 'handle', tabIndex: 0, title: label };
    const element = (this.element = addChild(scene.host.element.shadowRoot!, 'div', properties, aria));
    const setWithin = (value: number) => set(clamp(value, this.slide.min, this.slide.max));

    element.onpointerdown = (event) => {
      if (event.button || this.drag) return;
      if (event.isTrusted) element.setPointerCapture(event.pointerId);
      element.focus({ preventScroll: true });
      this.drag = { pointerId: event.pointerId, from: this.placeOf(event), value: this.slide.value, perUnit: this.way };
    };
    element.onpointermove = (event) => {
      if (event.pointerId !== this.drag?.pointerId) return;
      const { from, value, perUnit } = this.drag;
      const [x, y] = this.placeOf(event);
      setWithin(value + ((x - from[0]) * perUnit[0] + (y - from[1]) * perUnit[1]) / Math.hypot(...perUnit) ** 2);
    };
    element.onpointerup = element.onpointercancel = ({ pointerId }) => {
      if (pointerId !== this.drag?.pointerId) return;
      this.drag = undefined;
      dropClick(element);
    };
    element.onkeydown = (event) => {
      const steps = STEPS[event.key];
      if (!steps || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      // Keys may come faster than frames.
      this.slide.value = clamp(this.slide.value + steps * this.slide.step, this.slide.min, this.slide.max);
      set(this.slide.value);
    };
    for (const type of PRESSES.split(' ')) {
      element.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    }
    for (const type of ACTIONS.split(' ')) {
      element.addEventListener(type, (event) => {
        event.preventDefault();
        event.stopPropagation();
      });
    }
  }

  /** It keeps within a picture of this size, where the reader can reach it. */
  show(slide: Slide, size: Pair): void {
    const { value, min, max, text, at } = (this.slide = slide);
    this.size = size;
    const [x, y] = at.map((place, axis) => clamp(place, EDGE, size[axis] - EDGE).toFixed(1));
    const [across, down] = this.way;
    this.element.style.transform = `translate(${x}px,${y}px) rotate(${Math.atan2(down, across).toFixed(2)}rad)`;
    const numbers = { 'aria-valuemin': min, 'aria-valuemax': max, 'aria-valuenow': value };
    const aria = Object.entries(numbers).map(([name, number]) => [name, `${+number.toPrecision(6)}`]);
    const changed = [...aria, ['aria-valuetext', text]].filter(([name, it]) => this.element.getAttribute(name) !== it);
    setAttributes(this.element, Object.fromEntries(changed));
  }

  /** How far the pointer goes for each unit. A path that points at the camera is dragged downward. */
  private get way(): Pair {
    const { perUnit, min, max } = this.slide;
    const least = SHORTEST / (max - min || 1);
    const length = Math.hypot(...perUnit);
    if (!(length > least / 20)) return [0, least];
    const factor = Math.max(least / length, 1);
    return [perUnit[0] * factor, perUnit[1] * factor];
  }

  private placeOf(event: PointerEvent): Pair {
    const [x, y] = locate(this.scene.host.pictureBox, event);
    return [(x * this.size[0]) / 2, (-y * this.size[1]) / 2];
  }
}
