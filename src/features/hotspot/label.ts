import { addChild, adoptSheets, Latest, type Pair, type Rect } from '../../core/index.ts';
import type { Callout } from './lanes.ts';

const STYLES = `
:host { position: absolute; left: 0; top: 0; width: max-content; visibility: hidden }
:host([occluded]:not(:focus-within, [data-active])) { opacity: 0.3 }
svg { display: none }
`;

// The padding is the slot's, and the border a shadow, since many pages reset both on every element.
// The span holds a dimension's length, whose unit must keep its case and its place after the number.
const FRAMED = `
:host {
  z-index: 101; max-width: min(13em, 44%); border-radius: 6px; background: Canvas; color: CanvasText;
  box-shadow: 0 0 0 1px #8886, 0 1px 4px #0002; font: 500 13px/1.3 system-ui, sans-serif;
  overflow-wrap: break-word; print-color-adjust: exact; -webkit-print-color-adjust: exact;
}
:host([occluded]:not(:focus-within, [data-active])) { opacity: 0.6 }
:host([data-active]) { box-shadow: 0 0 0 2px CanvasText }
:host([occluded]) [part=line] { stroke-dasharray: 3 3 }
[part=content]:not([hidden]) { display: block; padding: 3px 8px }
span { text-transform: none; font-variant-caps: normal; unicode-bidi: plaintext }
::slotted(button) { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer }
::slotted(p) { margin: 0 }
svg { display: block; position: absolute; width: 1px; height: 1px; overflow: visible; pointer-events: none }
path { fill: none; stroke-linecap: round; stroke-linejoin: round }
@media print { path { vector-effect: non-scaling-stroke } }
[part=halo] { stroke: Canvas; stroke-width: 3.5px; stroke-opacity: 0.6 }
[part=line] { stroke: CanvasText; stroke-width: 1.25px }
[part=tip] { fill: CanvasText }
@media (forced-colors: active) { :host { outline: 1px solid } }
`;

/** How tightly labels are set: as usual, for a narrow scene, and for one that is crowded. */
const DENSITIES = {
  normal: '',
  compact: ':host{border-radius:4px;font-size:12px;line-height:1.25}[part=content]:not([hidden]){padding:2px 5px}',
  dense: ':host{border-radius:3px;font-size:11px;line-height:13px}[part=content]:not([hidden]){padding:1px 3px}',
};

export type Density = keyof typeof DENSITIES;

const svgChild = <Tag extends keyof SVGElementTagNameMap>(parent: Node, tag: Tag) =>
  parent.appendChild(document.createElementNS('http://www.w3.org/2000/svg', tag));

/** What the labels of a scene are placed in. */
export interface Sheet {
  /** In CSS pixels. */
  size: Pair;
  /** Paper gives a scene another size without a frame, so places are then written as shares of that. */
  isPrinting: boolean;
  /** What a step's caption covers. */
  caption?: Rect;
}

/** An element that has a label. */
export interface Labelled {
  readonly label: Label;
  /** Whether the board places it, beside the model. */
  readonly hasLeader: boolean;
  /** The room that it needs all around the model, in CSS pixels. */
  readonly margin: number;
  /** Changes whenever an edit may call for another layout. */
  readonly layoutKey: string;
  /** Drops the choices that it has held on to while the picture moved. */
  forgetLayout(): void;
  /** Looks for what it refers to, and returns whether that is there. */
  bind(): boolean;
  /**
   * Sets its label's `point` and `isInView` for this frame. Without a leader, it shows or hides the label too. `room`
   * is what the leader labels leave free.
   */
  track(sheet: Sheet, room: Rect): void;
}

/** A piece of HTML over the picture, and the lines that belong to it. It writes to the DOM only what has changed. */
export class Label implements Callout {
  readonly slot: HTMLSlotElement;
  /** The halo, the line and the tips, in the order of painting. Their origin is the top left of the `<svg>`. */
  readonly paths: SVGPathElement[];
  readonly point: Pair = [0, 0];
  size: Pair = [0, 0];
  side = 0;
  lane = 0;
  joint: Pair = [0, 0];
  aim = 0;
  dodge = 0;
  isInView = false;
  isShown = false;
  /** Whether its point is yet to be decided. */
  isPending = false;
  /** How far it still is from its joint, and its dot from its place, while they glide there. */
  readonly lag: Pair = [0, 0];
  readonly dotLag: Pair = [0, 0];
  /** The places in the picture, besides its own box, that leader labels must stay clear of. */
  ends: Pair[] = [];
  private readonly svg: SVGSVGElement;
  private readonly written = { place: new Latest(), pivot: new Latest(), paths: new Latest() };
  private isFramed = false;
  private density: Density = 'normal';

  constructor(readonly element: HTMLElement) {
    const root = element.attachShadow({ mode: 'open' });
    this.svg = svgChild(root, 'svg');
    this.svg.setAttribute('aria-hidden', 'true');
    this.paths = ['halo', 'line', 'tip'].map((name) => {
      const path = svgChild(this.svg, 'path');
      path.setAttribute('part', name);
      return path;
    });
    this.slot = addChild(root, 'slot', { part: 'content' });
  }

  /** Gives it the box and the lines of a leader label or a dimension, or leaves its content bare. */
  setFramed(isFramed: boolean): void {
    this.isFramed = isFramed;
    adoptSheets(this.element, isFramed ? [STYLES, FRAMED, DENSITIES[this.density]] : [STYLES]);
  }

  /** Returns whether that is a change. */
  setDensity(density: Density): boolean {
    if (density === this.density) return false;
    this.density = density;
    this.setFramed(this.isFramed);
    return true;
  }

  /** Returns whether its size has changed. */
  measure(): boolean {
    const [width, height] = this.size;
    this.size = [this.element.offsetWidth, this.element.offsetHeight];
    return width !== this.size[0] || height !== this.size[1];
  }

  /** Sets `point`. If it has `jumped`, the dot glides there. */
  aimAt(point: Pair, jumped: boolean): void {
    for (let axis = 0; axis < 2; axis++) {
      if (jumped && this.isShown) this.dotLag[axis] = this.point[axis] - point[axis];
      this.point[axis] = point[axis] + this.dotLag[axis];
    }
  }

  hide(): void {
    if (this.isShown) this.element.style.visibility = '';
    this.isShown = false;
  }

  /** Puts its `pivot`, in percent of its own size, at a point. The two paths are relative to that point. */
  show({ size, isPrinting }: Sheet, at: Pair, pivot: Pair, line = '', tips = ''): void {
    const { written, svg, paths } = this;
    const { style } = this.element;
    // What a pixel comes to on paper, where the picture keeps its shape in the middle of the scene.
    const unit = isPrinting && `min(${100 / size[0]}cqw, ${100 / size[1]}cqh)`;
    const css = (axis: number) => {
      const length = unit ? `50cq${'wh'[axis]} + ${at[axis] - size[axis] / 2} * ${unit}` : `${at[axis].toFixed(1)}px`;
      return `calc(${length} - ${pivot[axis]}%)`;
    };
    // The scene hides all that is inside it, so this shows only once it has a place.
    if (!this.isShown) style.visibility = 'visible';
    this.isShown = true;
    const place = `${css(0)} ${css(1)}`;
    if (written.place.update(place)) style.translate = place;
    if (written.pivot.update(`${pivot[0]} ${pivot[1]} ${isPrinting}`)) {
      svg.style.cssText = `left:${pivot[0]}%;top:${pivot[1]}%;${unit ? `width:calc(100 * ${unit});height:calc(100 * ${unit})` : ''}`;
      svg.setAttribute('viewBox', unit ? '0 0 100 100' : '0 0 1 1');
    }
    if (!written.paths.update(line + tips)) return;
    paths[0].setAttribute('d', line + tips);
    paths[1].setAttribute('d', line);
    paths[2].setAttribute('d', tips);
  }
}
