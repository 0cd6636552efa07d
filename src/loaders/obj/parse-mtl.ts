/** A material's statements, by keyword in lower case. */
export type Statements = Map<string, string>;

export function parseMtl(text: string): Map<string, Statements> {
  const materials = new Map<string, Statements>();
  let current: Statements | undefined;
  for (const line of text.replace(/\\ *(\r\n?|\n)/g, ' ').split(/[\r\n]/)) {
    const [, word = '', rest] = /^(\S+)\s*(.*)/.exec(line.trim()) ?? [];
    if (word.toLowerCase() === 'newmtl') materials.set(rest, (current = new Map()));
    else current?.set(word.toLowerCase(), rest);
  }
  return materials;
}

/** The numbers that a text starts with. */
export function parseNumbers(text = ''): number[] {
  const numbers = text.split(/,?\s+|#/).map((word) => (word ? Number(word.replace(',', '.')) : NaN));
  const end = numbers.findIndex((number) => !Number.isFinite(number));
  return end < 0 ? numbers : numbers.slice(0, end);
}

/** `-s`, `-o` and `-t` take up to three numbers, `-mm` takes two, and any other option one word. */
const OPTION = /^-(?:([sot])((?:\s+[-+.,\de]+){1,3})|(mm\s+\S+|\w+)\s+(\S+))\s+/i;

/** Splits `-s 2 2 -clamp on my picture.png` into its options and its path. */
export function parseMap(text: string): [options: Map<string, string>, path: string] {
  const options = new Map<string, string>();
  for (let match; (match = OPTION.exec(text)); text = text.slice(match[0].length)) {
    options.set((match[1] ?? match[3]).toLowerCase(), (match[2] ?? match[4]).trim());
  }
  return [options, text.replace(/\s#\s.*/, '').trim()];
}
