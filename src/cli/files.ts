import {
  accessSync,
  constants,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { Bytes } from '../loaders/download.ts';
import { LoadError } from '../loaders/errors.ts';
import { checkLimit, MAX_FILE_BYTES } from '../loaders/limits.ts';

/** "permission denied", without the code and the system call that Node puts around it. */
export const causeOf = (error: unknown): string =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? (error as Error).message;

export function readInput(path: string): Bytes {
  const stats = statSync(path);
  if (!stats.isFile()) throw new LoadError(stats.isDirectory() ? 'it is a folder' : 'it is not an ordinary file');
  checkLimit(stats.size, MAX_FILE_BYTES, 'bytes');
  if (!stats.size) throw new LoadError('the file is empty');
  // Readers expect the bytes to fill their buffer, and Node cuts small ones from a pool.
  return new Uint8Array(readFileSync(path));
}

/** By identity, which sees through links and disks that ignore case. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => existsSync(path) && statSync(path, { bigint: true }));
  return !!first && !!second && first.dev === second.dev && first.ino === second.ino;
}

/** Throws what writing would, before a long conversion is wasted. */
export function checkWritable(path: string): void {
  accessSync(dirname(path), constants.W_OK);
  if (existsSync(path) && !statSync(path).isFile()) throw new LoadError('it is not an ordinary file');
}

const raise = (signal: string) => process.kill(process.pid, signal);

/** The file is either whole, or as it was before. */
export function writeWhole(path: string, bytes: Uint8Array): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const temporary = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
  // While a signal has a listener it waits for this task to end, and so cannot strand the temporary file.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.off(signal, raise).once(signal, raise);
  try {
    writeFileSync(temporary, bytes, { flag: 'wx' });
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}
