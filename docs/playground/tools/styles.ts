// Restyles parts, with one <part-style> for each list of them.
import { STYLE } from '../markup/catalogue.ts';
import { type Attributes, insert, remove, setAttributes, spellElement } from '../markup/edits.ts';
import type { Item } from '../markup/outline.ts';
import { entriesOf } from '../markup/part-lists.ts';
import type { Session } from '../session.ts';
import { holderOf } from './view.ts';

export const GHOST = '0.15';

const keyOf = (parts?: string) => entriesOf(parts).sort().join();

/** The style that `restyle()` would change. */
export const styleOf = (session: Session, model: Item, parts: string): Item | undefined =>
  holderOf(session, model).children.findLast(
    ({ tag, attributes }) => tag === STYLE && keyOf(attributes.get('parts')) === keyOf(parts),
  );

export function restyle(session: Session, model: Item, parts: string, attributes: Attributes, gesture?: string): void {
  const style = styleOf(session, model, parts);
  const after = { ...Object.fromEntries(style?.attributes ?? []), ...attributes };
  const saysNothing = Object.entries(after).every(([name, value]) => name === 'parts' || value === null);
  session.edit(
    (text) => {
      if (saysNothing) return style && remove(text, style);
      if (style) return setAttributes(text, style, attributes);
      return insert(text, spellElement(STYLE, { parts, ...attributes }), 'into', holderOf(session, model));
    },
    { gesture },
  );
}
