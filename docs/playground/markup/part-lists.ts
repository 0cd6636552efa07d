// The lists that `parts` takes. Their entries stay escaped here, as the elements give their selectors.

/** With no `parts` at all, an effect would cover everything. */
export const NO_PARTS = '!*';

export const entriesOf = (list = ''): string[] =>
  list
    .split(/(?<!\\),/)
    .map((entry) => entry.trim())
    .filter(Boolean);

/** The space keeps a name's last backslash from escaping the comma after it. */
export const listOf = (entries: readonly string[]): string =>
  entries.map((entry) => entry.replace(/\\$/, '\\ ')).join(', ');

/** The list with parts put in or taken out. What a wildcard or an ancestor covers is left out with `!`. */
export function toggleParts(list: string, selectors: string[], areCovered: boolean): string | null {
  const entries = new Set(entriesOf(list));
  // A selector for a part with no name of its own may be a list itself.
  for (const entry of selectors.flatMap((selector) => entriesOf(selector))) {
    const [undone, added] = areCovered ? [entry, `!${entry}`] : [`!${entry}`, entry];
    if (!entries.delete(undone)) entries.add(added);
  }
  const picks = (entries: string[]) => entries.some((entry) => !entry.startsWith('!'));
  // Exceptions to nothing would be read as exceptions to everything.
  return picks(entriesOf(list)) && !picks([...entries]) ? null : listOf([...entries]) || null;
}
