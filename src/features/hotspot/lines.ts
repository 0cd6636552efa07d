import { cached, type Pair } from '../../core/index.ts';
import type { Label, Sheet } from './label.ts';
import { type Axis } from './lanes.ts';
import { leaderOf } from './leaders.ts';

/** The radius of the dot on the point. */
const DOT = 2.5;
const CIRCLE = `m${-DOT} 0a${DOT} ${DOT} 0 1 0 ${2 * DOT} 0a${DOT} ${DOT} 0 1 0 ${-2 * DOT} 0z`;

const tenths = (length: number) => Math.round(length * 10) / 10;
/** On whole pixels, text is sharp, and a label that creeps need not be touched in most frames. */
const placeOf = ({ joint, lag }: Label): Pair => [Math.round(joint[0] + lag[0]), Math.round(joint[1] + lag[1])];

/** All that the page's CSS is likely to have set on a label's lines. */
function lookOf({ element, paths }: Label): string {
  const styles = paths.map((path) => getComputedStyle(path));
  const strokes = styles.map(({ stroke, strokeWidth, strokeDasharray, fill, display }) => [
    stroke,
    strokeWidth,
    strokeDasharray,
    fill,
    display,
  ]);
  return `${strokes.join()} ${getComputedStyle(element).opacity}`;
}

/**
 * Shows leader labels with their lines. A browser takes long over each path that changes, so while the picture moves,
 * one label draws the lines of all those in its lane that look the same.
 */
export class Lines {
  /** For the present movement, and for each state that a label has been in during it. */
  private readonly looks = new Map<Label, Record<string, string>>();

  draw(sheet: Sheet, labels: Label[], across: Axis, isMoving: boolean): void {
    const groups = new Map<Label | string, Label[]>();
    if (!isMoving) this.looks.clear();
    for (const label of labels) cached(groups, isMoving ? this.keyOf(label) : label, () => []).push(label);
    for (const group of groups.values()) {
      const [left, top] = placeOf(group[0]);
      let [lines, dots] = ['', ''];
      for (const label of group) {
        const leader = leaderOf(label, placeOf(label), across);
        if (!leader) continue;
        const [start, bend, end] = [...leader, label.point].map(([x, y]) => `${tenths(x - left)} ${tenths(y - top)}`);
        lines += `M${start} ${bend}L${end}`;
        dots += `M${end}${CIRCLE}`;
      }
      for (const label of group) {
        const pivot: Pair = [50, 50];
        pivot[across] = label.side < 0 ? 100 : 0;
        if (label === group[0]) label.show(sheet, [left, top], pivot, lines, dots);
        else label.show(sheet, placeOf(label), pivot);
      }
    }
  }

  private keyOf(label: Label): string {
    const { element, lane } = label;
    const state = `${element.hasAttribute('occluded')} ${element.matches(':hover,:focus-within')}`;
    return `${lane} ${state} ${(cached(this.looks, label, (): Record<string, string> => ({}))[state] ??= lookOf(label))}`;
  }
}
