// How units are named: to the scene by selectors, and to the reader in a caption.
import { bestName, groupBy, type Layout, nodeSelector, selectorOf, selectParts } from '../../core/index.ts';
import type { Move } from './take-apart.ts';
import { bodiesOf, type Unit } from './unit.ts';

/** What CAD programs add to tell one use of a part from the next, or one version: ":2", " <2>", ".002", " v14". */
const COUNTER = /( v\d+)?(:\d+| <\d+>|\.\d{3})?$/;
/** What is left to tell "Valve 1" from "Valve 2". */
const NUMBER = /[ _-]*\d+$/;
/** A direction this near to straight up or down is worth a word. */
const UPRIGHT = 0.9;

export class Wording {
  private readonly partsOf;

  constructor(private readonly layout: Layout) {
    this.partsOf = groupBy(layout.parts, ({ node }) => node);
  }

  /** One selector for a whole unit, and else one for each of its bodies. Where a mesh's name picks just these, that. */
  selectorFor(units: Unit[]): string {
    const { layout } = this;
    const picksJust = (selector: string, wanted: Unit[]) => {
      const picked = new Set(Array.from(selectParts(layout, selector).keys(), ({ node }) => node));
      const bodies = bodiesOf(wanted);
      return picked.size === bodies.length && bodies.every(({ node }) => picked.has(node));
    };
    const shared = layout.model.nodes[units[0].node].mesh?.name.replaceAll(',', '\\,');
    if (units.length > 1 && shared && picksJust(shared, units)) return shared;
    const selectorsOf = (unit: Unit) => {
      const whole = nodeSelector(layout, unit.node, layout.model.nodes[unit.node].name);
      return picksJust(whole, [unit])
        ? [whole]
        : unit.bodies.map(({ node }) => selectorOf(layout, this.partsOf.get(node)![0]));
    };
    return units
      .toSorted((a, b) => a.node - b.node)
      .flatMap(selectorsOf)
      .join(', ');
  }

  captionFor({ units, way, isBlocked }: Move): string {
    const names = units.map(({ node }) => {
      const { name, mesh } = this.layout.model.nodes[node];
      return [name, mesh?.name].map((each) => each?.replace(COUNTER, ''));
    });
    // Like parts are called by their node's name if they share it, and else by their mesh's.
    const shared = [0, 1].map((place) =>
      names.every((each) => each[place] === names[0][place]) ? names[0][place] : undefined,
    );
    const name = bestName(shared.toReversed()) || bestName(names[0]).replace(NUMBER, '');
    const count = units.length;
    const subject = name ? (count > 1 ? `${count} × ${name}` : name) : count > 1 ? `these ${count} parts` : 'this part';
    if (!way) return `Start with ${subject}.`;
    const side = way.axis.direction[1] * way.sign < -UPRIGHT ? ' from below' : '';
    return `Fit ${subject}${side}.${isBlocked ? ' No straight way in was found: it may have to be bent, turned or pressed in.' : ''}`;
  }
}
