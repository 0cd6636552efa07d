import { builtInType } from './check/types.ts';
import { fail, MissingInclude, type Position } from './error.ts';
import { libraryFileFor, MissingLibrary } from './library/files.ts';
import { Library } from './library/library.ts';
import type { Macro } from './preprocess/macros.ts';
import { Pragmas } from './preprocess/pragmas.ts';
import { preprocessor, type PreprocessorHost } from './preprocess/preprocess.ts';
import { isDirective, splitDirectives, type Token, tokenize } from './preprocess/tokens.ts';
import type { ColorSpace, ProgramRequest } from './program.ts';
import { Cursor } from './syntax/cursor.ts';
import { type Declare, parseDeclarations } from './syntax/declarations.ts';
import { parseBlock } from './syntax/statements.ts';
import type { Declaration, FunctionDeclaration, Statement } from './syntax/tree.ts';

/**
 * One program's declarations: the author's, and those of Unity's library that it names. The two are kept apart, so that
 * an author's own `Light` or `#define color` can't break the library.
 */
export class Unit {
  library = new Library();
  pragmas: Pragmas;
  /** The place of each of the author's declarations in the text. */
  order = new Map<Declaration, number>();
  #request: ProgramRequest;
  #macros = new Map<string, Macro | undefined>();
  #own = new Map<string, Declaration[]>();
  #fromLibrary = new Map<string, Declaration[]>();
  #includes = new Map<string, Token[]>();
  #preprocess: ReturnType<typeof preprocessor>;
  #preprocessLibrary: ReturnType<typeof preprocessor>;

  constructor(request: ProgramRequest) {
    this.#request = request;
    this.pragmas = new Pragmas(request.keywords ?? [], (name, value) => this.define(name, value));
    const find = (name: string) => (this.#macros.has(name) ? this.#macros.get(name) : this.library.macro(name));
    const host: PreprocessorHost = {
      macros: this.#macros,
      find,
      findInCondition: (name) =>
        name === 'UNITY_COLORSPACE_GAMMA' && this.colorSpace === 'gamma' ? find('SHADER_API_D3D11') : find(name),
      include: (path, at) => this.#include(path, at),
      pragma: (words) => this.pragmas.read(words),
    };
    this.#preprocess = preprocessor(host);
    this.#preprocessLibrary = preprocessor({ ...host, find: (name) => this.library.macro(name) });
    this.#read();
  }

  get colorSpace(): ColorSpace {
    const { included } = this.library;
    return this.#request.colorSpace ?? (included.has('srp') && !included.has('postprocessing') ? 'linear' : 'gamma');
  }

  define(name: string, text = '1'): void {
    this.#macros.set(name, { body: tokenize({ text, file: '', line: 0 }) });
  }

  own(name: string): Declaration[] {
    return this.#own.get(name) ?? [];
  }

  /** They are reported at `at`, the author's line that first needed them. */
  fromLibrary(name: string, at: Position): Declaration[] {
    const text = this.#fromLibrary.has(name) ? undefined : this.library.declarations.get(name);
    if (text) {
      const found: Declaration[] = [];
      this.#fromLibrary.set(name, found);
      parseDeclarations(this.#libraryCursor(text, at), (declared) => declared.at.text === name && found.push(declared));
    }
    return this.#fromLibrary.get(name) ?? [];
  }

  /** Adds generated code, which sees the author's names but only the library's macros. */
  append(text: string, at: Position): void {
    parseDeclarations(this.#libraryCursor(text, at), this.#declare);
  }

  bodyOf({ body, at }: FunctionDeclaration): Statement[] {
    return parseBlock(new Cursor(body!, at, this.#isType), this.#declare);
  }

  #read(): void {
    const { blocks, language, lightMode } = this.#request;
    const files = blocks.map(tokenize);
    this.library.include('platform');
    if (lightMode) this.define(`UNITY_PASS_${lightMode.toUpperCase()}`);
    if (language === 'cg') this.library.include('cg');
    for (const piece of files.flatMap(splitDirectives)) {
      if (!isDirective(piece[0]) || piece[1]?.text !== 'pragma' || !piece[2]) continue;
      this.pragmas.readKeywords(piece.slice(2));
      if (piece[2].text === 'surface') this.library.include('lighting');
    }
    const tokens: Token[] = [];
    for (const file of files) this.#preprocess(file, tokens);
    parseDeclarations(new Cursor(tokens, tokens[0], this.#isType), this.#declare);
    // An entry's name is looked up last, and may be a macro.
    for (const words of Object.values(this.pragmas.entries))
      words![0] = this.#preprocess([words![0]], [])[0] ?? words![0];
  }

  #include(path: string, at: Token): Token[] | undefined {
    // As in Unity, a file beside the shader hides a built-in one of the same name.
    const source = this.#request.include?.(path, at.file);
    if (source) {
      if (!this.#includes.has(source.file)) this.#includes.set(source.file, tokenize(source));
      return this.#includes.get(source.file);
    }
    const file = libraryFileFor(path);
    if (!file && path.startsWith('Packages/com.unity.')) fail(`Unity's "${path}" is not supported`, at);
    if (!file) throw new MissingInclude(path, at);
    const missing = this.library.include(file);
    if (missing) throw new MissingLibrary(path, missing, at);
  }

  #libraryCursor(text: string, at: Position): Cursor {
    const tokens = tokenize({ text, file: at.file, line: 0 });
    for (const token of tokens) token.line = at.line;
    return new Cursor(this.#preprocessLibrary(tokens, []), tokens[0], this.#isType);
  }

  #declare: Declare = (declaration) => {
    const { text } = declaration.at;
    if (!this.#own.get(text)?.push(declaration)) this.#own.set(text, [declaration]);
    this.order.set(declaration, this.order.size);
  };

  #isType = (name: string): boolean => {
    const kind = this.own(name)[0]?.kind;
    if (kind) return kind === 'struct' || kind === 'typedef';
    return !!builtInType(name) || /^\s*struct\b/.test(this.library.declarations.get(name) ?? '');
  };
}
