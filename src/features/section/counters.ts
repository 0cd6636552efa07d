import { clamp } from '../../core/index.ts';
import type { Section } from './sections.ts';

// Each pixel has a few counters of faces. Sections that lie apart can share one, so that thousands need only a few.

/** How many are kept at once: the channels of the four textures that WebGL 2 can draw to together. */
export const PER_ROUND = 16;
/** Past this many rounds, sections that overlap must share, and the smaller may spread over the larger. */
const MOST_ROUNDS = 8;
/** Of the grid, in cells: fine enough to part a hundred bolts in a row. */
const SIDE = 128;
/** As a share of a cell. A section's outline looks a little beyond it. */
const MARGIN = 0.75;

/** For each round, a grid over the cut, whose cells have a bit for each counter that is taken there. */
const grids = Array.from({ length: MOST_ROUNDS }, () => new Uint16Array(SIDE * SIDE));

/** Gives each section the first counter that none near it has. Returns how many rounds that takes. */
export function shareCounters(sections: Section[]): number {
  if (sections.length <= PER_ROUND) {
    sections.forEach((section, at) => (section.counter = at));
    return +!!sections.length;
  }
  const bounds = [0, 1, 2, 3].map((at) =>
    sections.reduce((bound, { rect }) => (at < 2 ? Math.min : Math.max)(bound, rect[at]), sections[0].rect[at]),
  );
  const cell = (rect: number[], at: number) => {
    const share = (rect[at] - bounds[at % 2]) / (bounds[(at % 2) + 2] - bounds[at % 2]) || 0;
    return clamp(Math.floor(share * SIDE + (at < 2 ? -MARGIN : MARGIN)), 0, SIDE - 1);
  };

  let rounds = 0;
  sections.forEach((section, at) => {
    const { rect } = section;
    const [left, bottom, right, top] = [cell(rect, 0), cell(rect, 1), cell(rect, 2), cell(rect, 3)];
    section.counter = at % (PER_ROUND * MOST_ROUNDS);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const grid = grids[round];
      if (round === rounds) grids[rounds++].fill(0);
      let taken = 0;
      for (let y = bottom; y <= top; y++) for (let x = left; x <= right; x++) taken |= grid[y * SIDE + x];
      const free = ~taken & (taken + 1);
      if (free >> PER_ROUND) continue;
      for (let y = bottom; y <= top; y++) for (let x = left; x <= right; x++) grid[y * SIDE + x] |= free;
      section.counter = round * PER_ROUND + Math.log2(free);
      break;
    }
  });
  return rounds;
}
