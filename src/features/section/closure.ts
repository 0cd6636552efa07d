import { type Geometry, type Item, sizeOf, type Steps } from '../../core/index.ts';
import { gapIn, survey, type Survey, total } from './gaps.ts';
import { patchHoles } from './patch.ts';

// Finds which of the geometries of a mesh enclose something, alone or together.

// Shares of a surface that may be missing: the hairline cracks of a CAD export, holes that are left open, and holes that
// are patched. With more, it is a sheet.
const CRACKS = 2e-4;
const PINHOLES = 0.005;
const HOLES = 0.08;
/** A patch of more triangles is too heavy to draw. */
const LONGEST_PATCH = 4096;

/** Geometries that enclose something together. */
export interface Closure {
  /** Their places in the list that was given. The one with the largest area comes first, and lends its colour. */
  members: number[];
  /** The corners of its largest triangle. */
  sample: number[];
  volume: number;
  /** Whether its faces look inward. */
  isInverted: boolean;
  /** Whether it has no hole, and all its faces look outward. */
  isSound: boolean;
  /** If present, faces are counted by whether they are odd in number and not by their winding, with these triangles. */
  patch?: Float32Array;
}

/** Items that enclose something together: the closure's members in their order, and then those of its cavities. */
export interface Solid {
  items: Item[];
  closure: Closure;
}

export function* findClosures(geometries: Geometry[]): Steps<Closure[]> {
  const size = sizeOf(geometries);
  if (!(size > 0)) return [];
  const surveys: Survey[] = [];
  for (const geometry of geometries) surveys.push(yield* survey(geometry, size));
  const surveysOf = (members: number[]) => members.map((member) => surveys[member]);
  const isClosed = (members: number[]) => gapIn(surveysOf(members)) < CRACKS;
  const closureOf = (members: number[], patch?: Float32Array): Closure => {
    const volume = total(surveysOf(members), (each) => each.volume);
    members.sort((a, b) => surveys[b].area - surveys[a].area);
    return {
      members,
      sample: surveys[members[0]].largest,
      // Faces that look both ways spoil the sum, so a ball that fills its box stands in.
      volume: patch ? sizeOf(members.map((member) => geometries[member])) ** 3 / 2 : Math.abs(volume),
      isInverted: !patch && volume < 0,
      isSound: !patch && volume > 0,
      patch,
    };
  };

  const all = [...geometries.keys()];
  const rest = all.filter((member) => !isClosed([member]));
  const alone = all.filter((member) => isClosed([member])).map((member) => closureOf([member]));
  if (!rest.length) return alone;
  if (isClosed(rest)) return [...alone, closureOf(rest)];
  // Together they are tighter than any one that is all but closed.
  if (isClosed(all)) return [closureOf(all)];

  const { triangles, area } = yield* patchHoles(rest.map((member) => geometries[member]));
  // Fans over a net of cracks overlap and cancel, so that their area says too much.
  const missing = Math.min(area / total(surveysOf(rest), (each) => each.area), gapIn(surveysOf(rest)) * 1.5);
  // A patch has no joints to follow.
  const canPatch = triangles.length <= LONGEST_PATCH * 9 && !geometries[0].vertices.joints;
  if (!(missing < (canPatch ? HOLES : PINHOLES))) return alone;
  return [...alone, closureOf(rest, canPatch ? triangles : new Float32Array())];
}
