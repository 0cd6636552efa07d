import { cached, type Steps } from '../../core/index.ts';
import type { Axes, Way } from './axis.ts';
import { Blocking } from './blocking.ts';
import type { Body } from './body.ts';
import type { Unit } from './unit.ts';

/** A sub-assembly is tried along the axes of this many of its largest bodies. */
const GUIDING_BODIES = 3;

/** The bodies of a model as it is taken apart: which touch, which are still there, and which ways are free. */
export class Assembly {
  readonly present: Set<Body>;
  readonly contacts = new Map<Body, Body[]>();
  private readonly blocking: Blocking;
  private readonly ways = new Map<Unit, Way[]>();
  /** The body that was last found in a unit's way, or null once it is clear. Taking bodies out never blocks a way. */
  private readonly blockers = new Map<Way, Body | null>();

  constructor(
    readonly bodies: Body[],
    private readonly axes: Axes,
  ) {
    this.present = new Set(bodies);
    this.blocking = new Blocking(axes);
    for (const body of bodies) this.contacts.set(body, []);
  }

  *findContacts(): Steps {
    for (const [at, a] of this.bodies.entries()) {
      for (const b of this.bodies.slice(0, at)) {
        if (!this.blocking.touch(a, b)) continue;
        this.contacts.get(a)!.push(b);
        yield void this.contacts.get(b)!.push(a);
      }
      yield;
    }
  }

  /** The bodies outside these that touch them, whether present or not. */
  neighboursOf(bodies: Body[]): Body[] {
    const inside = new Set(bodies);
    return [...new Set(bodies.flatMap((body) => this.contacts.get(body)!))].filter((body) => !inside.has(body));
  }

  /** The ways that are worth trying: along the model's axes, its own, and those of the pins and holes that it is on. */
  waysOf(unit: Unit): Way[] {
    return cached(this.ways, unit, () => {
      const largest = unit.bodies.toSorted((a, b) => b.area - a.area).slice(0, GUIDING_BODIES);
      const directions = [
        ...largest.flatMap(({ axes }) => axes),
        ...[...largest, ...this.neighboursOf(unit.bodies)].flatMap(({ spindle }) => (spindle ? [spindle] : [])),
      ];
      const axes = new Set([...this.axes.main, ...directions.map((direction) => this.axes.along(direction))]);
      return [...axes].flatMap((axis): Way[] => [
        { axis, sign: 1 },
        { axis, sign: -1 },
      ]);
    });
  }

  /** The area over which `moving` would run into `still`. Without `inFull`, it stops at the first body in the way. */
  *collide(moving: Body[], still: Iterable<Body>, way: Way, inFull = false): Steps<{ area: number; blocker?: Body }> {
    const inside = new Set(moving);
    let area = 0;
    for (const blocker of still) {
      if (inside.has(blocker)) continue;
      for (const body of moving) area += this.blocking.area(body, blocker, way);
      if (area && !inFull) return { area, blocker };
      yield;
    }
    return { area };
  }

  *freeWays(unit: Unit): Steps<Way[]> {
    const ways = this.waysOf(unit);
    for (const way of ways) {
      const known = this.blockers.get(way);
      if (known === null || this.present.has(known!)) continue;
      // What it touches is the likeliest to be in its way.
      const near = this.neighboursOf(unit.bodies).filter((body) => this.present.has(body));
      const { blocker } = yield* this.collide(unit.bodies, new Set([...near, ...this.present]), way);
      this.blockers.set(way, blocker ?? null);
    }
    return ways.filter((way) => this.blockers.get(way) === null);
  }

  /** How far a unit must go to be past all of `others` that touch it. */
  clearance({ bodies }: Unit, way: Way, others: Set<Body>): number {
    const { axis, sign } = way;
    const start = Math.min(...bodies.map((body) => sign * axis.boxOf(body)[sign > 0 ? 2 : 5]));
    const inside = new Set(bodies);
    let end = start;
    for (const body of bodies) {
      for (const other of this.contacts.get(body)!) {
        if (others.has(other) && !inside.has(other)) end = Math.max(end, this.blocking.reach(body, other, way));
      }
    }
    return end - start;
  }

  /** Into how many separate clumps these units fall. */
  countClumps(units: Unit[]): number {
    const unitOf = new Map(units.flatMap((unit) => unit.bodies.map((body) => [body, unit] as const)));
    const left = new Set(units);
    let clumps = 0;
    for (const start of left) {
      clumps++;
      const clump = [start];
      left.delete(start);
      for (const { bodies } of clump) {
        for (const body of bodies) {
          for (const other of this.contacts.get(body)!)
            if (left.delete(unitOf.get(other)!)) clump.push(unitOf.get(other)!);
        }
      }
    }
    return clumps;
  }
}
