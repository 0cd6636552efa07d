import { withoutComment } from '../raw-text.ts';

/** What is left of a name when the two files disagree on its comment, quotes, case or spacing. */
const loosely = (name: string) =>
  withoutComment(name.replace(/\s#[a-z].*/i, ''))
    .replace(/^"(.*)"$/, '$1')
    .replace(/[\s_]+/g, ' ')
    .toLowerCase();

/** Gives a function that finds what a `usemtl` line means among the `newmtl` lines, of which the first wins. */
export function indexByName<T>(definitions: [name: string, definition: T][]): (name: string) => T | undefined {
  const lastFirst = [...definitions].reverse();
  const exact = new Map(lastFirst);
  const plain = new Map(lastFirst.map(([name, definition]) => [withoutComment(name), definition]));
  const loose = new Map(lastFirst.map(([name, definition]) => [loosely(name), definition]));
  return (name) => exact.get(name) ?? plain.get(withoutComment(name)) ?? loose.get(loosely(name));
}
