/** The three names most like `wanted`: those that have most of its pairs of letters, for their length. */
export function nearestNames(wanted: string, names: readonly string[]): string[] {
  // Spaces at the ends make the first and last letter count.
  const padded = (name: string) => ` ${name.toLowerCase()} `;
  const pairs = [...new Set(Array.from(padded(wanted).matchAll(/(?=(..))/g), ([, pair]) => pair))];
  const scores = names.map(padded).map((name) => {
    return pairs.reduce((shared, pair) => shared + +name.includes(pair), 0) / (pairs.length + name.length - 1);
  });
  const ranked = [...names.keys()].sort((a, b) => scores[b] - scores[a]);
  return ranked.slice(0, 3).map((at) => names[at]);
}
