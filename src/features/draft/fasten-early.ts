import { groupBy, type Steps } from '../../core/index.ts';
import type { Assembly } from './assembly.ts';
import { isSameWay } from './axis.ts';
import type { Move } from './take-apart.ts';
import { bodiesOf, type Unit } from './unit.ts';

/** The earliest place for a unit among `moves`: after all that it touches, and all that it would be in the way of. */
function* earliestPlace(assembly: Assembly, unit: Unit, moves: Move[]): Steps<number> {
  const touched = new Set(assembly.neighboursOf(unit.bodies));
  let place = moves.length;
  for (; touched.size && place > 1; place--) {
    const { units, way } = moves[place - 1];
    const bodies = bodiesOf(units);
    if (bodies.some((body) => touched.has(body)) || (yield* assembly.collide(bodies, unit.bodies, way!)).area) break;
  }
  return place;
}

/** Taking apart starts with the fasteners, which would leave them all to the end. Each is moved up to what it fastens. */
export function* fastenEarly(assembly: Assembly, found: Move[]): Steps<Move[]> {
  const moves: Move[] = [];
  for (const move of found) {
    if (!move.way || move.isBlocked || !move.units[0].isFastener) {
      moves.push(move);
      continue;
    }
    const places = new Map<Unit, number>();
    for (const unit of move.units) places.set(unit, yield* earliestPlace(assembly, unit, moves));
    // From the last place back, so that the earlier ones still hold.
    for (const [place, units] of [...groupBy(move.units, (unit) => places.get(unit)!)].sort(([a], [b]) => b - a)) {
      const twins = moves
        .slice(place)
        .find((other) => !other.isBlocked && other.units[0].kind === units[0].kind && isSameWay(other.way!, move.way!));
      if (twins) twins.units.push(...units);
      else moves.splice(place, 0, { ...move, units });
    }
  }
  return moves;
}
