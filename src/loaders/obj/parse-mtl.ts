// All text here is raw: see raw-text.ts.

/** A material's statements, by keyword in lower case. */
export type Statements = Map<string, string>;

export interface MtlFile {
  materials: Map<string, Statements>;
  /** Blender says so in a comment. */
  isFromBlender: boolean;
}

const STATEMENT =
  /^\s*(#|(newmtl|k[adser]|t[fr]|n[si]|d|illum|p[rmsc]r?|map_\w+|bump|norm|disp|decal|refl|sharpness|anisor?)(\s|$))/i;

/** A backslash also ends Windows folders and some Japanese letters, so it never joins a statement to the line above. */
function joinLines(text: string): string[] {
  const lines: string[] = [];
  for (const line of text.split(/\r\n?|\n/)) {
    const last = lines.at(-1);
    // Programs have statements of their own, so a word goes on a line only if that has a blank before its backslash.
    const goesOn = /^\s*[a-z]/i.test(line) ? /\s\\$/.test(last ?? '') : last?.endsWith('\\');
    if (goesOn && line.trim() && !STATEMENT.test(line)) lines.push(`${lines.pop()!.slice(0, -1)} ${line.trim()}`);
    else lines.push(line.trim());
  }
  return lines;
}

export function parseMtl(text: string): MtlFile {
  const materials = new Map<string, Statements>();
  let current: Statements | undefined;
  for (const line of joinLines(text)) {
    const [, word = '', rest = ''] = /^(\S+)\s*(.*)/.exec(line.replace(/\s\\$/, '').trimEnd()) ?? [];
    if (word.toLowerCase() === 'newmtl') materials.set(rest, (current = new Map()));
    else current?.set(word.toLowerCase(), rest);
  }
  return { materials, isFromBlender: /^\s*#\s*Blender/im.test(text) };
}

/** The numbers that a text starts with. */
export function parseNumbers(text = ''): number[] {
  const numbers = text.split(/,?\s+|#/).map((word) => (word ? Number(word.replace(',', '.')) : NaN));
  const end = numbers.findIndex((number) => !Number.isFinite(number));
  return end < 0 ? numbers : numbers.slice(0, end);
}

/** `-s`, `-o` and `-t` take up to three numbers, `-mm` takes two, and the other options one word. */
const OPTION =
  /^-(?:([sot])((?:\s+[-+.,\de]+){1,3})|(mm\s+\S+|blend[uv]|bm|boost|cc|clamp|colorspace|imfchan|texres|type)\s+(\S+))(\s+|$)/i;

/** Splits `-s 2 2 my image.png -bm 1 # note` into its options and its path. */
export function parseMap(text = ''): [options: Map<string, string>, path: string] {
  const options = new Map<string, string>();
  const readOptions = (rest: string) => {
    for (let match; (match = OPTION.exec(rest)); rest = rest.slice(match[0].length)) {
      options.set((match[1] ?? match[3]).toLowerCase(), (match[2] ?? match[4]).trim());
    }
    return rest;
  };
  const rest = readOptions(text);
  // Up to its extension, a path may hold anything.
  const [, path = rest, after = ''] = /^(.*?\.[a-z]\w{1,4}"?)\s+((?:#|-[a-z]+\s).*)/i.exec(rest) ?? [];
  readOptions(after);
  // Exporters write a folder or a comment where there is no image.
  return [options, /^#(\s|$)|[\\/]$/.test(path) ? '' : path];
}
