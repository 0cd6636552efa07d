// An order of assembly is an order of taking apart, backwards. Taking a part out never traps another, so whatever is
// free may go, and the choice is only about what makes a good guide.
import { vec3 } from 'gl-matrix';
import { middleOf, type ModelNode, side, type Steps } from '../../core/index.ts';
import type { Assembly } from './assembly.ts';
import { areParallel, directionOf, isSameWay, type Way } from './axis.ts';
import { byChildren, byFasteners, openSubAssembly } from './sub-assemblies.ts';
import { bodiesOf, Unit, unitsUnder } from './unit.ts';

/** Like units that go in together. The first move of an assembly has no way. */
export interface Move {
  units: Unit[];
  way?: Way;
  /** Whether they pass through something on that way, there being no free one. */
  isBlocked?: boolean;
}

/** Of the free ways, the shortest is taken. These count as extra length, in shares of the model. */
const HANDICAPS = { down: 0.03, inward: 0.02, acrossSpindle: 1 };
/** The base is the broadest unit. Starting at the top of the model counts against it as this share of its breadth. */
const HIGH_BASE = 0.9;

const least = <T>(list: T[], costOf: (each: T) => number): T =>
  list.map((each) => ({ each, cost: costOf(each) })).reduce((a, b) => (b.cost < a.cost ? b : a)).each;

class Disassembly {
  private units: Unit[];
  private base: Unit;
  private readonly moves: Move[] = [];

  constructor(
    private readonly assembly: Assembly,
    private readonly nodes: ModelNode[],
  ) {
    this.units = unitsUnder(nodes, -1, assembly.bodies);
    this.base = this.findBase();
  }

  *run(onProgress: (done: number) => void): Steps<Move[]> {
    const { present, bodies } = this.assembly;
    while (this.units.length > 1) {
      const next = yield* this.findNext();
      if (Array.isArray(next)) this.units = next;
      else {
        this.moves.push(next);
        this.units = this.units.filter((unit) => !next.units.includes(unit));
        for (const body of bodiesOf(next.units)) present.delete(body);
      }
      if (Array.isArray(next) || !this.units.includes(this.base)) this.base = this.findBase();
      onProgress(1 - present.size / bodies.length);
    }
    return [{ units: this.units }, ...this.moves.reverse()];
  }

  /** A move, or else the units with a sub-assembly opened. Each choice here is worse than the one before. */
  private *findNext(): Steps<Move | Unit[]> {
    const { assembly, base, units, nodes } = this;
    const distanceOf = (unit: Unit) => vec3.distance(middleOf(unit.box), middleOf(base.box));
    // Fasteners go first, and then whatever is furthest from the base.
    const others = units
      .filter((unit) => unit !== base)
      .sort((a, b) => Number(b.isFastener) - Number(a.isFastener) || distanceOf(b) - distanceOf(a));
    const clumps = assembly.countClumps(units);
    const leavesWhole = (gone: Unit[]) => assembly.countClumps(units.filter((unit) => !gone.includes(unit))) <= clumps;
    const tidy =
      (yield* this.findFreeMove(others, leavesWhole)) ??
      (yield* openSubAssembly(assembly, units, byFasteners(assembly)));
    if (tidy) return tidy;

    // Two parts that are locked together must be forced in any order, so the order may as well be the natural one.
    const snapped = yield* this.findSnapFit(others.filter((unit) => leavesWhole([unit])));
    // Else something is left hanging for a while, or the base comes last, as a housing does.
    const untidy = snapped ? undefined : yield* this.findFreeMove([...others, base], (gone) => gone.length === 1);
    return (
      untidy ?? (yield* openSubAssembly(assembly, units, byChildren(nodes))) ?? snapped ?? (yield* this.force(others))
    );
  }

  private findBase(): Unit {
    const { box: whole } = new Unit(-1, bodiesOf(this.units));
    // Its footprint counts in full, and its sides by a quarter.
    const breadthOf = ({ box }: Unit) =>
      side(box, 0) * side(box, 2) + ((side(box, 0) + side(box, 2)) * side(box, 1)) / 4;
    return least(
      this.units,
      (unit) => -breadthOf(unit) * (1 - (HIGH_BASE * (unit.box[1] - whole[1])) / (side(whole, 1) || 1)),
    );
  }

  private costOf(unit: Unit, way: Way): number {
    const direction = directionOf(way);
    const isInward = vec3.dot(direction, vec3.subtract([0, 0, 0], middleOf(unit.box), middleOf(this.base.box))) < 0;
    const [{ spindle }] = unit.bodies;
    const isAcross = unit.isFastener && !!spindle && !areParallel(spindle, direction);
    return (
      this.assembly.clearance(unit, way, this.assembly.present) +
      Math.max(-direction[1], 0) * HANDICAPS.down +
      Number(isInward) * HANDICAPS.inward +
      Number(isAcross) * HANDICAPS.acrossSpindle
    );
  }

  /** The first of the candidates that is free and may go, with those like it that go the same way. */
  private *findFreeMove(candidates: Unit[], mayGo: (units: Unit[]) => boolean): Steps<Move | undefined> {
    let move: Required<Move> | undefined;
    for (const unit of candidates) {
      if (move && unit.kind !== move.units[0].kind) continue;
      const ways = yield* this.assembly.freeWays(unit);
      const way = ways.length ? least(ways, (each) => this.costOf(unit, each)) : undefined;
      if (!way || (move && !isSameWay(way, move.way)) || !mayGo([...(move?.units ?? []), unit])) continue;
      move ??= { units: [], way, isBlocked: false };
      move.units.push(unit);
    }
    return move;
  }

  /** A move of a unit that one neighbour holds in every way, along which nothing else is in its way. */
  private *findSnapFit(candidates: Unit[]): Steps<Move | undefined> {
    const { assembly } = this;
    for (const unit of candidates) {
      const touched = new Set(assembly.neighboursOf(unit.bodies));
      for (const { bodies } of this.units.filter((other) => other.bodies.some((body) => touched.has(body)))) {
        const rest = [...assembly.present].filter((body) => !bodies.includes(body));
        const tries: { way: Way; area: number }[] = [];
        for (const way of assembly.waysOf(unit))
          tries.push({ way, ...(yield* assembly.collide(unit.bodies, bodies, way, true)) });
        for (const { way } of tries.every(({ area }) => area) ? tries.sort((a, b) => a.area - b.area) : []) {
          if (!(yield* assembly.collide(unit.bodies, rest, way)).area) return { units: [unit], way, isBlocked: true };
        }
      }
    }
    return undefined;
  }

  /** The unit and way that pass through the least, for its size. */
  private *force(candidates: Unit[]): Steps<Move> {
    const { assembly } = this;
    const tries: (Move & { share: number })[] = [];
    for (const unit of candidates) {
      for (const way of assembly.waysOf(unit)) {
        const { area } = yield* assembly.collide(unit.bodies, assembly.present, way, true);
        tries.push({ units: [unit], way, isBlocked: true, share: area / unit.area });
      }
    }
    return least(tries, ({ share }) => share);
  }
}

/** The moves that put a model together, in order. */
export const findMoves = (assembly: Assembly, nodes: ModelNode[], onProgress: (done: number) => void): Steps<Move[]> =>
  new Disassembly(assembly, nodes).run(onProgress);
