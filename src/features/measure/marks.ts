import {
  addChild,
  addStyles,
  BADGE,
  clamp,
  cssSize,
  type LiveScene,
  type Pair,
  setAttributes,
} from '../../core/index.ts';
import type { SnapKind } from './candidates.ts';

const STYLES =
  '#ruler,#ruler svg{position:absolute;inset:0;width:100%;height:100%;pointer-events:none}' +
  '#ruler{z-index:150;overflow:hidden}#ruler path{stroke:#2563eb;stroke-width:2}' +
  '#ruler path:first-child{stroke:#fff;stroke-width:4.5;filter:drop-shadow(0 0 1px #0008)}' +
  `#ruler output{${BADGE}position:absolute;left:0;top:0;padding:4px 10px;border-radius:14px;white-space:nowrap;` +
  'font-variant-numeric:tabular-nums;unicode-bidi:plaintext}#ruler output:empty{visibility:hidden}' +
  '#ruler output.hint{inset:auto auto 13px 10px}@media print{#ruler{display:none}}';

/** Paths from the point that they mark. */
const SHAPES: Record<SnapKind | 'surface', string> = {
  center: 'm-6 0a6 6 0 0 0 12 0a6 6 0 0 0-12 0m6 0h.01',
  corner: 'm-5-5h10v10h-10z',
  edge: 'm0-6 6 6-6 6-6-6z',
  surface: 'm-1.5 0a1.5 1.5 0 0 0 3 0a1.5 1.5 0 0 0-3 0',
};

/** In CSS pixels: between the line and its reading, which must not cover a short one. */
const GAP = 10;

export interface Mark {
  /** In CSS pixels. */
  at: Pair;
  kind?: SnapKind;
}

/** Draws a measurement over the picture: a mark at each point, the line between two, and their distance. */
export class Marks {
  private readonly box: HTMLElement;
  /** The halo, and the line on it. */
  private readonly paths: SVGElement[];
  private readonly reading: HTMLElement;

  constructor(private readonly scene: LiveScene) {
    addStyles(scene, STYLES);
    this.box = addChild(scene.host.element.shadowRoot!, 'div', { id: 'ruler' });
    const create = (tag: string) => document.createElementNS('http://www.w3.org/2000/svg', tag);
    const svg = this.box.appendChild(create('svg'));
    setAttributes(svg, { 'aria-hidden': 'true' });
    svg.append(...(this.paths = [create('path'), create('path')]));
    this.reading = addChild(this.box, 'output', { part: 'measurement' });
  }

  /** With no `line`, the text is a hint, which stands in a corner. */
  show(marks: Mark[], line: Pair[] | undefined, text: string): void {
    const { reading } = this;
    const shapes = marks.map(({ at, kind }) => `M${at.join()}${SHAPES[kind ?? 'surface']}`);
    const d = shapes.join('') + (line ? `M${line.join('L')}` : '');
    for (const path of this.paths) setAttributes(path, { d });
    if (reading.textContent !== text) reading.textContent = text;
    reading.className = line ? '' : 'hint';
    reading.style.translate = line ? this.placeBeside(line) : '';
  }

  remove(): void {
    this.box.remove();
  }

  /** Above the middle of the line, and inside the picture. */
  private placeBeside([from, to]: Pair[]): string {
    const size = [this.reading.offsetWidth, this.reading.offsetHeight];
    const angle = Math.atan((to[1] - from[1]) / (to[0] - from[0])) || 0;
    const normal = [Math.sin(angle), -Math.cos(angle)];
    const away = GAP + (Math.abs(normal[0]) * size[0] + Math.abs(normal[1]) * size[1]) / 2;
    const corner = (axis: number) => (from[axis] + to[axis] - size[axis]) / 2 + normal[axis] * away;
    return cssSize(this.scene)
      .map((room, axis) => `${Math.round(clamp(corner(axis), 0, room - size[axis]))}px`)
      .join(' ');
  }
}
