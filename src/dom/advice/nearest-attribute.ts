/** How many letters must be added, dropped, changed or swapped with a neighbour to make one word the other. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= a.length; i++) {
    const [above, row] = [rows[i - 1], (rows[i] = [i])];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + +(a[i - 1] !== b[j - 1]));
      if (i > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows[a.length][b.length];
}

/** Longer names are no slip of the hand, and would be slow to compare. */
const LONGEST = 64;
const letters = (name: string) => name.replace(/[-_]/g, '');

/** The known attribute that is a slip away from `name`, or else one that shares its words. Nothing if none is near. */
export function nearestAttribute(name: string, known: string[]): string | undefined {
  const wanted = letters(name).slice(0, LONGEST);
  const [best] = known
    .map((other) => ({ other, distance: editDistance(wanted, letters(other)) }))
    .filter(({ other, distance }) => {
      const sharesWord = other.split('-').some((word) => name.split('-').includes(word));
      return distance <= Math.ceil(wanted.length / 3) || sharesWord;
    })
    .sort((a, b) => a.distance - b.distance);
  return best?.other;
}
