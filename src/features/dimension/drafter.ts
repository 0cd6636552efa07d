import { cross, overlap, pierces, rectAround, type Segment } from '../../core/index.ts';
import { ARROW, GAP } from './arrows.ts';
import { draft, type Drawing, type Page } from './drafting.ts';
import type { Span, Triple } from './span.ts';

/** For witness lines, in order of preference. */
const DIRECTIONS: Triple[] = [
  [0, -1, 0],
  [1, 0, 0],
  [0, 0, 1],
  [0, 1, 0],
  [-1, 0, 0],
  [0, 0, -1],
];
/** A later choice must score this many times as much as an earlier one, and this many times as much as the last drawn. */
const PREFERENCE = 1.1;
const HYSTERESIS = 3;
/** What each fault leaves of a score. Text over text is bad enough to overcome the hysteresis. */
const PENALTIES = { textOnText: 0.05, lineOnText: 0.2, crossing: 0.5, towardModel: 0.5 };
/** Witness lines that cross this many pixels of the model halve the score. */
const LONG_WITNESS = 40;

const textOf = ({ at, size }: Drawing) => rectAround(at, size, GAP / 2);
const linesOf = ({ ends, roots }: Drawing): Segment[] => [ends, ...ends.map((end, at): Segment => [roots[at][0], end])];

function penaltyBetween(a: Drawing, b: Drawing): number {
  if (overlap(textOf(a), textOf(b))) return PENALTIES.textOnText;
  const strikes = (one: Drawing, other: Drawing) =>
    linesOf(one).some((line) => pierces(line, textOf(other))) ||
    one.ends.some((end) => overlap(rectAround(end, [ARROW, ARROW]), textOf(other)));
  if (strikes(a, b) || strikes(b, a)) return PENALTIES.lineOnText;
  const crosses = (one: Drawing, other: Drawing) => linesOf(one).some((line) => cross(line, other.ends));
  return crosses(a, b) || crosses(b, a) ? PENALTIES.crossing : 1;
}

function scoreOf(drawing: Drawing | undefined, { earlier }: Page): number {
  if (!drawing) return 0;
  const { rate, crossed, share, isTowardModel, span } = drawing;
  // Only one that is drawn along an edge has a choice of how much to cross.
  const length = span.edges ? 1 : 1 + crossed / LONG_WITNESS;
  const own = (rate * (1 + 2 * share) * (isTowardModel ? PENALTIES.towardModel : 1)) / length;
  return earlier.reduce((score, other) => score * penaltyBetween(drawing, other), own);
}

/** Chooses where a dimension stands, and keeps to that as the model turns until another place is far better. */
export class Drafter {
  private chosen = -1;

  /** Lets it choose afresh, for a new view. */
  forget(): void {
    this.chosen = -1;
  }

  draw(span: Span, page: Page): Drawing | undefined {
    // Seen end-on, its edges would still have some length in perspective.
    if (!DIRECTIONS.some((direction) => draft(span, direction, page))) return undefined;
    const spans = span.edges?.length ? span.edges : [span];
    const options = DIRECTIONS.flatMap((direction) => spans.map((each) => draft(each, direction, page)));
    const scores = options.map((option) => scoreOf(option, page));
    const best = scores.reduce((found, score, at) => (score > scores[found] * PREFERENCE ? at : found), 0);
    if (!(scores[this.chosen] * HYSTERESIS >= scores[best])) this.chosen = best;
    return options[this.chosen];
  }
}
