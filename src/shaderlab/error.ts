/** A place in an author's file. Lines count from 1. */
export interface Position {
  file: string;
  line: number;
}

/** A mistake in a shader, or something in it that can't run here. The message doesn't repeat the position. */
export class ShaderError extends Error implements Position {
  file: string;
  line: number;

  constructor(message: string, { file, line }: Position) {
    super(message);
    this.file = file;
    this.line = line;
  }
}

/** An `#include` that is neither Unity's nor known to the resolver. The caller may fetch `path` and compile again. */
export class MissingInclude extends ShaderError {
  path: string;

  constructor(path: string, at: Position) {
    super(`Can't find the include file "${path}"`, at);
    this.path = path;
  }
}

export function fail(message: string, at: Position): never {
  throw new ShaderError(message, at);
}
