import { addChild } from '../../dom/children.ts';
import { adoptSheets } from '../../dom/sheets.ts';
import type { Callout } from './leaders.ts';
import type { Pair } from './plane.ts';

const STYLES = `
:host { position: absolute; left: 0; top: 0; width: max-content; visibility: hidden }
:host([occluded]:not(:focus-within)) { opacity: 0.3 }
svg { display: none }
`;

// The padding is the slot's, and the border a shadow, since many pages reset both on every element.
const FRAMED = `
:host {
  z-index: 101; max-width: min(13em, 44%); border-radius: 6px; background: Canvas; color: CanvasText;
  box-shadow: 0 0 0 1px #8886, 0 1px 4px #0002; font: 500 13px/1.3 system-ui, sans-serif;
  overflow-wrap: break-word; print-color-adjust: exact; -webkit-print-color-adjust: exact;
}
:host([occluded]:not(:focus-within)) { opacity: 0.6 }
:host([occluded]) [part=line] { stroke-dasharray: 3 3 }
[part=content]:not([hidden]) { display: block; padding: 3px 8px }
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

const COMPACT = `
:host { border-radius: 4px; font-size: 12px; line-height: 1.25 }
[part=content]:not([hidden]) { padding: 2px 5px }
`;

const svgChild = <Tag extends keyof SVGElementTagNameMap>(parent: Node, tag: Tag) =>
  parent.appendChild(document.createElementNS('http://www.w3.org/2000/svg', tag));

/** What the labels of a scene are placed in. */
export interface Sheet {
  /** In CSS pixels. */
  size: Pair;
  /** Paper gives a scene another size without a frame, so places are then written as shares of that. */
  isPrinting: boolean;
}

/** A piece of HTML over the picture, and the lines that belong to it. It writes to the DOM only what has changed. */
export class Label implements Callout {
  readonly element: HTMLElement;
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
  /** Whether its point is yet to be decided. */
  isPending = false;
  /** How far it still is from its joint, and its dot from its place, while they glide there. */
  readonly lag: Pair = [0, 0];
  readonly dotLag: Pair = [0, 0];
  /** The places in the picture, besides its own box, that leader labels must stay clear of. */
  ends: Pair[] = [];
  private readonly svg: SVGSVGElement;
  private readonly written = { place: '', pivot: '', line: '', tips: '' };
  private isFramed = false;
  private isCompact = false;

  constructor(element: HTMLElement) {
    const root = element.attachShadow({ mode: 'open' });
    this.element = element;
    this.svg = svgChild(root, 'svg');
    this.svg.setAttribute('aria-hidden', 'true');
    this.paths = ['halo', 'line', 'tip'].map((name) => {
      const path = svgChild(this.svg, 'path');
      path.setAttribute('part', name);
      return path;
    });
    this.slot = addChild(root, 'slot', { part: 'content' });
  }

  get isShown(): boolean {
    return !!this.written.place;
  }

  dress(isFramed: boolean): void {
    this.isFramed = isFramed;
    adoptSheets(this.element, isFramed ? [STYLES, FRAMED, ...(this.isCompact ? [COMPACT] : [])] : [STYLES]);
  }

  /** Makes it smaller for a narrow scene, or not. Returns whether that is a change. */
  setCompact(isCompact: boolean): boolean {
    if (this.isCompact === (this.isCompact = isCompact)) return false;
    this.dress(this.isFramed);
    return true;
  }

  measure(): void {
    this.size = [this.element.offsetWidth, this.element.offsetHeight];
  }

  /** Sets `point`. One that has `hopped` is glided to. */
  aimAt(point: Pair, hopped: boolean): void {
    for (let axis = 0; axis < 2; axis++) {
      if (hopped && this.isShown) this.dotLag[axis] = this.point[axis] - point[axis];
      this.point[axis] = point[axis] + this.dotLag[axis];
    }
  }

  hide(): void {
    if (this.isShown) this.element.style.visibility = this.written.place = '';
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
    if (!written.place) style.visibility = 'visible';
    if (written.place !== (written.place = `${css(0)} ${css(1)}`)) style.translate = written.place;
    if (written.pivot !== (written.pivot = `${pivot[0]} ${pivot[1]} ${isPrinting}`)) {
      svg.style.cssText = `left:${pivot[0]}%;top:${pivot[1]}%;${unit ? `width:calc(100 * ${unit});height:calc(100 * ${unit})` : ''}`;
      svg.setAttribute('viewBox', unit ? '0 0 100 100' : '0 0 1 1');
    }
    if (written.line === line && written.tips === tips) return;
    paths[0].setAttribute('d', (written.line = line) + (written.tips = tips));
    paths[1].setAttribute('d', line);
    paths[2].setAttribute('d', tips);
  }
}
