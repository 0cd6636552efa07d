// Labels and dimensions, placed by pointing.
import { DIMENSION, LABEL } from '../markup/catalogue.ts';
import { type Attributes, insert, spellElement } from '../markup/edits.ts';
import type { Item } from '../markup/outline.ts';
import type { PickResult } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { pointIn, spellPoint } from './axes.ts';
import { holderOf } from './view.ts';

/** What pins a label in `holder` to a spot. On a part, it goes wherever that part does. */
export function pinTo(session: Session, holder: Item, { selector, anchorPoint, position }: PickResult): Attributes {
  if (!selector || !anchorPoint)
    return { anchor: null, 'anchor-point': null, position: pointIn(session, holder, position) };
  // A part's own axes may be of any scale, and have their origin far away.
  const size = Math.min(Math.hypot(...anchorPoint) / 10, 1);
  return { anchor: selector, 'anchor-point': spellPoint(anchorPoint, size), position: null };
}

export function addLabel(session: Session, model: Item, spot: PickResult): void {
  const holder = holderOf(session, model);
  const label = spellElement(LABEL, { ...pinTo(session, holder, spot), leader: '' }, spot.part || 'Label');
  session.edit((text) => insert(text, label, 'into', holder), { selects: true });
}

/** The points are in the world's axes. It is in the same unit as the dimension before it. */
export function addDimension(session: Session, model: Item, ...ends: number[][]): void {
  const holder = holderOf(session, model);
  const [from, to] = ends.map((point) => pointIn(session, holder, point));
  const last = session.outline.items.findLast(({ tag }) => tag === DIMENSION)?.attributes;
  const dimension = spellElement(DIMENSION, {
    from,
    to,
    factor: last?.get('factor') ?? null,
    unit: last?.get('unit') ?? null,
  });
  session.edit((text) => insert(text, dimension, 'into', holder), { selects: true });
}
