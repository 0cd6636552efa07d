/** One subcommand of `effect-scene`. It throws an `Error` whose message is all that the user is told. */
export interface Command {
  help: string;
  run(args: string[]): Promise<void>;
}

/** The command line itself is wrong. */
export class UsageError extends Error {}
