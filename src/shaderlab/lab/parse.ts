import { fail, type Position } from '../error.ts';
import type { Source } from '../program.ts';
import { type Commands, copyCommands, readCommand } from './commands.ts';
import { type Property, readProperty } from './properties.ts';
import { Scanner } from './scanner.ts';

/** A block of program text, with its keyword in capitals, such as `CGINCLUDE`. */
export interface Code extends Source {
  keyword: string;
}

/** What a Shader, Category, SubShader or Pass sets for all that is inside it. */
export interface Scope extends Position {
  parent?: Scope;
  commands: Commands;
  /** Keys and values are in lower case. */
  tags: Map<string, string>;
  includes: Code[];
}

/** A surface shader's program is a `draw` too. */
export interface Pass extends Scope {
  kind: 'draw' | 'grab' | 'use';
  /** A pass's own name, the texture that a GrabPass fills, or the path that a UsePass gives. */
  name?: string;
  program?: Code;
}

export interface SubShader extends Scope {
  passes: Pass[];
}

export interface Shader extends Scope {
  name: string;
  properties: Property[];
  subShaders: SubShader[];
  fallback?: string;
}

export const MOST_CHARACTERS = 1_000_000;
/** In one file. Each pass copies the state around it, and each property is an attribute. */
const MOST_PASSES = 256;
const MOST_PROPERTIES = 1024;

export const tagOf = (scope: Scope | undefined, name: string): string | undefined =>
  scope && (scope.tags.get(name) ?? tagOf(scope.parent, name));

export const includesOf = (scope?: Scope): Code[] => (scope ? [...includesOf(scope.parent), ...scope.includes] : []);

class Parser {
  private readonly scanner: Scanner;
  private scopes = 0;

  constructor(source: Source) {
    this.scanner = new Scanner(source);
  }

  readFile(): Shader[] {
    const { scanner } = this;
    const shaders = [];
    // Unity reads no further than the shader's last brace, so some files have one too many.
    do shaders.push(this.readShader());
    while (scanner.sees('shader'));
    return shaders;
  }

  /** It starts with the state that has been set so far. */
  private open(parent?: Scope): Scope {
    const { file, line } = this.scanner.token;
    if (++this.scopes > MOST_PASSES) fail(`A file may have ${MOST_PASSES} passes and SubShaders`, { file, line });
    return { file, line, parent, commands: copyCommands(parent?.commands), tags: new Map(), includes: [] };
  }

  private readShader(): Shader {
    const { scanner } = this;
    const scope = this.open();
    if (!scanner.accept('shader')) scanner.refuse('a ShaderLab file, which starts with Shader "Name" {');
    const shader: Shader = { ...scope, name: scanner.take('string', 'a name'), properties: [], subShaders: [] };
    this.readGroup(shader, shader);
    return shader;
  }

  /** The body of a Shader or of a Category. */
  private readGroup(shader: Shader, scope: Scope): void {
    const { scanner } = this;
    scanner.block(() => {
      if (scanner.accept('properties')) {
        scanner.block(() => {
          if (shader.properties.push(readProperty(scanner)) <= MOST_PROPERTIES) return;
          fail(`A shader may have ${MOST_PROPERTIES} properties`, scanner.token);
        });
      } else if (scanner.sees('subshader')) {
        shader.subShaders.push(this.readSubShader(scope));
      } else if (scanner.accept('category')) {
        this.readGroup(shader, this.open(scope));
      } else if (scanner.accept('fallback')) {
        shader.fallback = scanner.accept('off') ? undefined : scanner.take('string', "a shader's name, or Off");
      } else if (scanner.accept('customeditor') || scanner.accept('customeditorforrenderpipeline')) {
        while (scanner.token.kind === 'string') scanner.next();
      } else if (scanner.accept('dependency')) {
        this.readPair();
      } else {
        this.readCommon(scope, 'Properties, SubShader or Fallback');
      }
    });
  }

  private readSubShader(parent: Scope): SubShader {
    const { scanner } = this;
    const subShader: SubShader = { ...this.open(parent), passes: [] };
    const add = (kind: Pass['kind']) => {
      const pass: Pass = { ...this.open(subShader), kind };
      subShader.passes.push(pass);
      return pass;
    };
    scanner.next();
    scanner.block(() => {
      if (scanner.sees('pass')) this.readPass(add('draw'));
      else if (scanner.sees('grabpass')) this.readPass(add('grab'));
      else if (scanner.accept('usepass')) add('use').name = scanner.take('string', '"Shader/PASS"');
      else if (this.seesProgram()) add('draw').program = this.readCode();
      else this.readCommon(subShader, 'a Pass, Tags or a command such as Cull');
    });
    return subShader;
  }

  private readPass(pass: Pass): void {
    const { scanner } = this;
    scanner.next();
    scanner.block(() => {
      const isGrab = pass.kind === 'grab';
      if (isGrab && scanner.token.kind === 'string') pass.name = scanner.next().text;
      else if (isGrab && scanner.accept('name')) scanner.next();
      else if (scanner.accept('name')) pass.name = scanner.take('string', 'a name in quotes');
      else if (this.seesProgram() && !pass.program) pass.program = this.readCode();
      else this.readCommon(pass, 'Tags, a command such as Cull, or one program');
    });
  }

  private seesProgram(): boolean {
    const { kind, text } = this.scanner.token;
    return kind === 'code' && text.endsWith('PROGRAM');
  }

  private readCode(): Code {
    const { text, body, file, line } = this.scanner.next();
    return { keyword: text, text: body!, file, line };
  }

  private readPair(): [string, string] {
    const { scanner } = this;
    const key = scanner.take('string', 'a name in quotes');
    scanner.expect('=');
    const value = scanner.take(scanner.token.kind === 'word' ? 'word' : 'string', 'a value in quotes');
    return [key.trim().toLowerCase(), value.trim().toLowerCase()];
  }

  private readCommon(scope: Scope, expected: string): void {
    const { scanner } = this;
    if (scanner.accept('tags')) scanner.block(() => scope.tags.set(...this.readPair()));
    else if (scanner.accept('lod')) scanner.number();
    else if (scanner.accept('name')) scanner.take('string', 'a name in quotes');
    else if (scanner.accept('packagerequirements')) scanner.block(() => scanner.next());
    else if (scanner.token.kind === 'code' && !this.seesProgram()) scope.includes.push(this.readCode());
    else if (!readCommand(scanner, scope.commands)) scanner.refuse(expected);
  }
}

/** The shaders in a file, of which there is at least one. */
export function parseShaderLab(source: Source): Shader[] {
  if (source.text.length > MOST_CHARACTERS) fail('A shader may have 1,000,000 characters', source);
  return new Parser(source).readFile();
}
