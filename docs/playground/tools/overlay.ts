// The tools' gizmos: an outline around the picked parts, the measuring tool or a pivot, and the arrows.
import { LABEL, STYLE } from '../markup/catalogue.ts';
import type { Item } from '../markup/outline.ts';
import type { EffectMesh } from '../preview/elements.ts';
import { Gizmo } from '../preview/gizmos.ts';
import type { Session } from '../session.ts';
import { stepDoes } from './assembly.ts';
import { spanIn, formatPoint, vectorIn } from './axes.ts';
import { Handles, type Movable } from './handles.ts';
import { pivotAnchor, standOffOf } from './live-parts.ts';
import { restyle, splitByStyle, styleValue } from './styles.ts';
import type { Tools } from './tools.ts';
import { containerOf } from './steps.ts';

const LINE = { 'outline-color': '#7c6cff', 'outline-width': '2.5' };

export class Overlay {
  private readonly line = new Gizmo('outline-view');
  private readonly pivot = new Gizmo(LABEL);
  private readonly handles = new Handles();

  constructor(
    private readonly session: Session,
    private readonly tools: Tools,
  ) {}

  update(): void {
    const { session, line } = this;
    const { tool, targeted, list } = this.tools;
    const model = session.isIncomplete ? undefined : this.tools.model;
    session.preview.frame.view?.document.documentElement.setAttribute('data-tool', tool);

    // An effect shows by itself what it covers.
    const isOutlined = list && (targeted ? targeted.tag === STYLE : tool === 'Select' || tool === 'Move');
    if (model && isOutlined) line.show(session.elementOf(model)!, { parts: list, ...LINE });
    else line.hide();

    this.tools.measuring.update(tool === 'Measure');

    const mesh = session.elementOf<EffectMesh>(model);
    const pivot = mesh && this.tools.turning && list && styleValue(session, model!, list, 'pivot');
    if (pivot) this.pivot.show(mesh, { 'data-gizmo': 'mark', anchor: pivotAnchor(mesh, list), 'anchor-point': pivot });
    else this.pivot.hide();

    this.handles.show(model && tool === 'Move' && list ? this.movable(model, list) : undefined);
  }

  private movable(model: Item, parts: string): Movable {
    const { session, tools } = this;
    const container = containerOf(session, model);
    const parent = container === model ? model : container.parent!;
    const span = spanIn(session, parent);
    const anchor = tools.picked.findLast((selector) => !selector.startsWith('!'))!;
    const arrows = { parent: session.elementOf(parent)!, anchor, span };
    // Parts that the step adds or removes stand off together, by its `along`.
    if (stepDoes(session, model, parts, 'adds') || stepDoes(session, model, parts, 'removes')) {
      const step = session.elementOf<Element & { along?: number[] }>(container);
      const move = step?.along ?? vectorIn(session, parent, standOffOf(session.elementOf<EffectMesh>(model)!, parts));
      return { ...arrows, move, onMove: (to) => session.setAttributes(step, { along: formatPoint(to, span) }, 'move') };
    }
    const moveOf = (style?: Item) => session.elementOf<Element & { move?: number[] }>(style)?.move ?? [0, 0, 0];
    // Each part goes on from where it is, which an earlier step or another list may have decided.
    const groups = splitByStyle(session, model, parts, 'move').map(([list, style]) => ({ list, from: moveOf(style) }));
    const start = groups[0].from;
    return {
      ...arrows,
      move: start,
      onMove(to) {
        for (const { list, from } of groups) {
          const place = from.map((value, axis) => value + to[axis] - start[axis]);
          const move = formatPoint(place, span);
          restyle(session, tools.model!, list, ['move', move === '0 0 0' ? null : move], 'move');
        }
        tools.isSelectionUsed = true;
      },
    };
  }
}
