// No author can see the names of parameters and locals in our copy of Unity's library, or in the base program. They are
// a tenth of that code's size, so they are shortened as a script's are.

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'.split('');

/** A name after a type. A struct's type starts with a capital. */
const DECLARED = /\b(?:(?:float|u?int|bool|[biu]?vec|mat)[\dx]*|genType|_*[A-Z]\w*) ([a-z]\w*)(?=\s*[,;=)[])/g;

/** Gives each of `names` the next letter that the code doesn't already use. Members and functions keep their names. */
function shorten(code: string, names: string[]): string {
  const taken = new Set(code.match(/(?<![.\w])\w+/g)?.filter((word) => !names.includes(word)));
  const free = LETTERS.filter((name) => !taken.has(name));
  const short = new Map([...new Set(names)].map((name, index) => [name, free[index]]));
  return code.replace(/(?<![.\w])\w+\b(?!\()/g, (word) => short.get(word) ?? word);
}

function shortenMacro(_: string, name: string, parameters: string, body: string): string {
  const names = parameters.match(/\w+/g) ?? [];
  const text = shorten(parameters + body, names).replace(/ ?([^\w\s]) ?/g, '$1');
  return `#define ${name}${text}`;
}

/** A function that starts its line, and ends on it or at the next `}` that starts one. A prototype is none. */
const FUNCTION = /^(\w+ \w+)(?!.*\);$)(\(.*\}$|\([^]*?^\})/gm;

/** `kept` are the locals that macros mention. */
export function shortenNames(source: string, kept: string[] = []): string {
  return source
    .replace(/[ \t]*\/\/.*/g, '')
    .replace(/^#define (\w+)(\(.*?\))(.*)/gm, shortenMacro)
    .replace(FUNCTION, (_, head: string, rest: string) => {
      const names = Array.from(rest.matchAll(DECLARED), (match) => match[1]).filter((name) => !kept.includes(name));
      return head + shorten(rest, names);
    });
}
