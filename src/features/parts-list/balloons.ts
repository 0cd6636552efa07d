import { emptyBox, includeItem, type Item, type LiveScene, middle, type Piece, type Row } from '../../core/index.ts';

/** A leader label that stands in a scene's shadow root, and finds its anchor in the model of `mesh`. */
export interface Balloon extends HTMLElement {
  /** While that is hidden, its dot goes to any of the `twins` that can be seen. */
  pinTo(mesh: HTMLElement, anchor: string, twins: Item[]): void;
}

/** More numbers than this can't be read around one picture. */
export const MOST_BALLOONS = 60;

const isThere = ({ items }: Piece) => items.some(({ listedPresence }) => listedPresence !== 'gone');

/** Puts each row's number on one of its parts. */
export class Balloons {
  /** The number of the balloon under the pointer. */
  pointedAt?: number;
  /** A further slot gets none of the scene's children, but has the box and the styles that their labels have. */
  private readonly layer: HTMLElement;
  private readonly byNumber = new Map<number, Balloon>();

  constructor(
    private readonly scene: LiveScene,
    private readonly create: () => Balloon,
    private readonly onPoint: () => void,
  ) {
    // A screen reader has the table.
    this.layer = document.createElement('slot');
    this.layer.setAttribute('aria-hidden', 'true');
  }

  /** Returns how many were left out for lack of room. */
  show(rows: Row[]): number {
    const present = rows.filter(({ pieces }) => pieces.some(isThere));
    const shown = new Map(present.slice(0, MOST_BALLOONS).map((row) => [row.number, row]));
    for (const [number, balloon] of this.byNumber) {
      if (shown.has(number)) continue;
      balloon.remove();
      this.byNumber.delete(number);
      if (this.pointedAt === number) this.pointedAt = undefined;
    }
    if (!shown.size) this.layer.remove();
    else if (!this.layer.parentNode) this.scene.host.element.shadowRoot!.append(this.layer);
    for (const [number, { pieces }] of shown) {
      const there = pieces.filter(isThere);
      const moved = there.filter(({ items }) => items[0].style?.isMoved);
      // One that a step has moved out is the one meant.
      const candidates = moved.length ? moved : there;
      const { placement, node } = this.nearest(candidates);
      const twins = candidates.flatMap(({ items }) => items);
      (this.byNumber.get(number) ?? this.add(number)).pinTo(placement.node.host.element, `*[${node + 1}]`, twins);
    }
    return present.length - shown.size;
  }

  light(lit: number | undefined, color: string): void {
    this.layer.style.setProperty('--lit', color);
    for (const [number, { part }] of this.byNumber) part.toggle('active', number === lit);
  }

  private add(number: number): Balloon {
    const balloon = Object.assign(this.create(), { textContent: `${number}`, part: 'balloon' });
    const point = (at?: number) => () => {
      this.pointedAt = at;
      this.onPoint();
    };
    balloon.addEventListener('pointerenter', point(number));
    balloon.addEventListener('pointerleave', point());
    this.byNumber.set(number, balloon);
    return this.layer.appendChild(balloon);
  }

  /** To the page's own view. */
  private nearest(pieces: Piece[]): Piece {
    const { azimuth, elevation } = this.scene.camera.home;
    const toward = [
      Math.sin(azimuth) * Math.cos(elevation),
      Math.sin(elevation),
      Math.cos(azimuth) * Math.cos(elevation),
    ];
    const ranked = pieces.map((piece) => {
      const box = includeItem(emptyBox(), piece.items[0]);
      return { piece, nearness: toward.reduce((sum, along, axis) => sum + along * middle(box, axis), 0) };
    });
    return ranked.reduce((best, each) => (each.nearness > best.nearness ? each : best)).piece;
  }
}
