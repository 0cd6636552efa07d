import type { Position } from '../../shaderlab/error.ts';

/** What stands for the URL of a shader that is written in the page. */
export const INLINE = '';

const nameOf = (file: string) =>
  file.startsWith('data:')
    ? ''
    : file
        .replace(/[?#].*/, '')
        .split('/')
        .at(-1)!;

/** An editor shows the `main` file, and marks the line that follows "at line". */
export function describe(what: string, message: string, { file, line }: Position, main: string): string {
  const subject = `${nameOf(main) || 'The shader'} ${what}`;
  const sentence = /[.?]$/.test(message) ? message : `${message}.`;
  return file === main
    ? `${subject} at line ${line}: ${sentence}`
    : `${subject}: ${nameOf(file)}, line ${line}: ${sentence}`;
}
