import { distance as editDistance } from 'fastest-levenshtein';

/** A longer name is no typo, and would be slow to compare. */
const LONGEST = 64;
const letters = (name: string) => name.replace(/[-_]/g, '');

/** The known attribute that differs from `name` in at most a third of its letters, or else one that shares its words. Nothing if none is near. */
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
