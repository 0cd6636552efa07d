import { causeOf } from './files.ts';

/** One subcommand of `effect-scene`. It throws an `Error` whose message is all that the user is told. */
export interface Command {
  help: string;
  run(args: string[]): Promise<void>;
}

/** The command line itself is wrong. */
export class UsageError extends Error {}

export function choose<T extends string>(option: string, given: string | undefined, allowed: T[]): T | undefined {
  const choice = allowed.find((each) => each === given?.toLowerCase());
  if (given === undefined || choice) return choice;
  throw new UsageError(`--${option} takes one of ${allowed.join(', ')}, not "${given}".`);
}

/** Puts what was being done before the cause of a failure. */
export async function attempt<T>(action: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new Error(`Could not ${action}: ${causeOf(error).replace(/(?<![.\n])$/, '.')}`, { cause: error });
  }
}
