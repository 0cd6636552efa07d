// For readers that go on without a piece of a file, and carry its failure as a value.
import { type Failure, LoadError } from './errors.ts';

/** For a `catch` that can do without what failed. A bug or an abort is thrown on. */
export function toFailure(error: unknown): Failure {
  if (!(error instanceof LoadError)) throw error;
  return { message: error.message, kind: error.kind };
}

export const isFailure = (value: object | undefined): value is Failure => !!value && 'kind' in value;

/** The value, unless a failure stands in its place. */
export function orThrow<T extends object | undefined>(value: T | Failure): T {
  if (isFailure(value)) throw new LoadError(value.message, value.kind);
  return value;
}
