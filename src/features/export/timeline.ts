// How long a film is, and what happens when.
import type { SequenceStep } from '../../core/index.ts';

export interface Timeline {
  seconds: number;
  /** When each step starts. */
  stepStarts: number[];
  /** How long the turntable takes for a turn, if the film sets that. */
  turnSeconds?: number;
  /** Whether its end must be faded into its start, since something in it does not repeat in that time. */
  fadesSeam?: boolean;
}

/** Readers of subtitles manage about 17 letters a second, and here they must look at the model too. */
const LETTERS_PER_SECOND = 14;
/** In seconds: the time to take in a picture, before any reading. */
const GLANCE = 1.5;
/** In seconds: one turn of a scene that does not move by itself, and the length for motion with no known period. */
const STILL_TURN = 8;
const UNKNOWN_PERIOD = 6;
/** In seconds: cycles that do not meet again by then are faded instead. */
const LONGEST_LOOP = 30;
/** A cycle that ends within this many seconds of the loop's end shows no seam. */
const UNSEEN = 1 / 120;

/** Each step lasts long enough to be read. With `seconds`, they share that time in the same proportions. */
export function stepsTimeline(steps: readonly SequenceStep[], seconds?: number): Timeline {
  const lengths = steps.map(
    ({ duration, text }, at) => (at ? duration : 0) + GLANCE + text.length / LETTERS_PER_SECOND,
  );
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const scale = (seconds ?? total) / total;
  let elapsed = 0;
  return { seconds: total * scale, stepStarts: lengths.map((length) => ((elapsed += length) - length) * scale) };
}

const fitsInto = (seconds: number, period: number) =>
  Math.abs(seconds - Math.round(seconds / period) * period) < UNSEEN;

/**
 * The shortest film that loops. `periods` are those of all that moves, with `NaN` for what has none. `turnSeconds` is
 * the turntable's own, if it is on; it is stretched to a whole number of the other cycles.
 */
export function loopTimeline(periods: number[], turnSeconds?: number): Timeline {
  if (!periods.length)
    return { seconds: turnSeconds ?? STILL_TURN, turnSeconds: turnSeconds ?? STILL_TURN, stepStarts: [] };
  const known = periods.filter((period) => period > 0);
  const longest = known.length ? Math.max(...known) : UNKNOWN_PERIOD;
  const multiples = Array.from({ length: Math.floor(LONGEST_LOOP / longest) || 1 }, (_, at) => longest * (at + 1));
  const common = multiples.find((seconds) => known.every((period) => fitsInto(seconds, period)));
  const cycle = common ?? longest;
  const fadesSeam = !common || known.length < periods.length;
  // A fade takes time of its own, which a short cycle does not have.
  const seconds = cycle * Math.max(Math.round((turnSeconds ?? (fadesSeam ? UNKNOWN_PERIOD : 0)) / cycle), 1);
  return { seconds, stepStarts: [], turnSeconds: turnSeconds && seconds, fadesSeam };
}
