// Labels, dimensions and pivots, placed by pointing.
import { DIMENSION, LABEL } from '../markup/catalogue.ts';
import { type Attributes, insert, formatElement } from '../markup/edits.ts';
import type { Item } from '../markup/outline.ts';
import type { EffectMesh, PickResult } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { pointIn, formatPoint } from './axes.ts';
import { pivotAt } from './live-parts.ts';
import { containerOf } from './steps.ts';
import { restyle } from './styles.ts';

/** A spot in its part's own axes, which may be of any scale and have their origin far away. */
const pointOnPart = (point: number[]) => formatPoint(point, Math.min(Math.hypot(...point) / 10, 1));

/** What pins a label in `container` to a spot. On a part, it goes wherever that part does. */
export function pinTo(session: Session, container: Item, { selector, anchorPoint, position }: PickResult): Attributes {
  return selector && anchorPoint
    ? { anchor: selector, 'anchor-point': pointOnPart(anchorPoint), position: null }
    : { anchor: null, 'anchor-point': null, position: pointIn(session, container, position) };
}

export function addLabel(session: Session, model: Item, spot: PickResult): void {
  const container = containerOf(session, model);
  const label = formatElement(LABEL, { ...pinTo(session, container, spot), leader: '' }, spot.part || 'Label');
  session.edit((text) => insert(text, label, 'into', container), { selects: true });
}

/** Each end on this model stays on its part. The dimension is in the same unit as the one before it. */
export function addDimension(session: Session, model: Item, from: PickResult, to: PickResult): void {
  const container = containerOf(session, model);
  const end = (name: string, { element, selector, anchorPoint, position }: PickResult): Attributes =>
    selector && anchorPoint && element === session.elementOf(model)
      ? { [`${name}-anchor`]: selector, [name]: pointOnPart(anchorPoint) }
      : { [name]: pointIn(session, container, position) };
  const last = session.outline.items.findLast(({ tag }) => tag === DIMENSION)?.attributes;
  const dimension = formatElement(DIMENSION, {
    ...end('from', from),
    ...end('to', to),
    factor: last?.get('factor') ?? null,
    unit: last?.get('unit') ?? null,
  });
  session.edit((text) => insert(text, dimension, 'into', container), { selects: true });
}

export function setPivot(session: Session, model: Item, parts: string, spot: PickResult): void {
  restyle(session, model, parts, ['pivot', pointOnPart(pivotAt(session.elementOf<EffectMesh>(model)!, parts, spot))]);
}
