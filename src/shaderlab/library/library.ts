// Unity's include files. A shader uses a handful of their hundreds of names, so no file is tokenized whole: it is cut
// into declarations and macros, and each is read when its name is first looked up. So a file here has no `#if` outside
// braces, and each macro is on one line.

import { type Macro, parseMacro } from '../preprocess/macros.ts';
import { tokenize } from '../preprocess/tokens.ts';
import { FILES, type FileName } from './files.ts';

interface Index {
  includes: FileName[];
  macros: Map<string, string>;
  declarations: Map<string, string>;
}

const indexes = new Map<FileName, Index>();

function indexFile(source: string): Index {
  const index: Index = { includes: [], macros: new Map(), declarations: new Map() };
  const text = source.replace(/\/\/.*/g, '');
  const marks = /#.*|[{};]/g;
  let start = 0;
  let depth = 0;
  for (let match; (match = marks.exec(text));) {
    const mark = match[0];
    if (mark === '{') depth++;
    if (mark === '}') depth--;
    if (depth || (mark === '}' && text[marks.lastIndex] === ';')) continue;
    if (mark[0] === '#') {
      const [, directive, rest, name] = /(\w+) "?((\w+).*)/.exec(mark)!;
      if (directive === 'define') index.macros.set(name, rest);
      else index.includes.push(name as FileName);
    } else {
      const declaration = text.slice(start, marks.lastIndex);
      // The names are the last words before each comma of the head: `float4 a, b;` or `float3 f(`.
      const head = /[^({=;]*./.exec(declaration)![0];
      for (const name of head.match(/\w+(?=(\[\d+])?\s*[,({=;])/g)!) {
        index.declarations.set(name, (index.declarations.get(name) ?? '') + declaration);
      }
    }
    start = marks.lastIndex;
  }
  return index;
}

/** The files that one program has included. Where two have a name, the later wins. */
export class Library {
  included = new Set<FileName>();
  /** The text of every declaration of each name. */
  declarations = new Map<string, string>();
  /** Each is the text after `#define` until it is used. */
  #macros = new Map<string, string | Macro>();

  /** Gives the first file that is needed but has not been fetched, if there is one. */
  include(name: FileName): FileName | undefined {
    if (this.included.has(name)) return;
    const source = FILES[name];
    if (!source) return name;
    this.included.add(name);
    const index = indexes.get(name) ?? indexFile(source);
    indexes.set(name, index);
    const missing = index.includes.map((inner) => this.include(inner)).find(Boolean);
    index.macros.forEach((text, name) => this.#macros.set(name, text));
    index.declarations.forEach((text, name) => this.declarations.set(name, text));
    return missing;
  }

  macro(name: string): Macro | undefined {
    const text = this.#macros.get(name);
    if (typeof text !== 'string') return text;
    const macro = parseMacro(tokenize({ text, file: '', line: 0 }));
    this.#macros.set(name, macro);
    return macro;
  }
}
