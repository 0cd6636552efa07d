/** Resolves in a later task, after at least this many milliseconds. */
export const sleep = (milliseconds = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));
