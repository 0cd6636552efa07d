// What is read from a STEP file's own text, because this build of Open CASCADE does not pass it on.
import { LoadError } from '../../loaders/errors.ts';
import type { UpAxis } from '../conversion.ts';

/** Their top plane is xz unless the designer changes it. Most other programs have z up. */
const Y_UP_PROGRAMS = /solidworks|autodesk inventor|pro\/engineer|creo parametric/i;

const STRING = "'((?:[^']|'')*)'";
const SOLID = new RegExp(
  `#(\\d+)\\s*=\\s*(?:MANIFOLD_SOLID_BREP|BREP_WITH_VOIDS|FACETED_BREP)\\s*\\(\\s*${STRING}`,
  'g',
);
const REPRESENTATION = new RegExp(`SHAPE_REPRESENTATION\\s*\\(\\s*${STRING}\\s*,\\s*\\(([^()]*)\\)`, 'g');

/** Refuses what Open CASCADE would misread or fail on without a reason. */
export function checkWhole(text: string): void {
  if (!/\bEND-ISO-10303-21\s*;/.test(text)) throw new LoadError('it is cut off; export or download it again');
}

/** STEP has no up axis, so the program that wrote the file stands for one. */
export const usualUpAxis = (text: string): UpAxis =>
  Y_UP_PROGRAMS.test(text.slice(0, text.indexOf('ENDSEC')).replace(/[\r\n]/g, '')) ? 'y' : 'z';

/** A string may be wrapped over lines, and spells letters outside ASCII in hexadecimal. */
function decodeString(written: string): string {
  const letters = (hex: string, digits: number) =>
    hex.replace(new RegExp(`.{${digits}}`, 'g'), (code) => String.fromCharCode(parseInt(code, 16)));
  return written
    .replace(/[\r\n]/g, '')
    .replace(/''|\\\\|\\X\\([\dA-F]{2})|\\X2\\([\dA-F]+)\\X0\\/g, (escape, byte?: string, units?: string) =>
      byte ? letters(byte, 2) : units ? letters(units, 4) : escape[0],
    )
    .trim();
}

/** For each part that has solid bodies, their names in the file's order. */
export function listBodyNames(text: string): string[][] {
  const names = new Map(Array.from(text.matchAll(SOLID), ([, id, name]) => [id, decodeString(name)]));
  return Array.from(text.matchAll(REPRESENTATION), ([, , items]) =>
    (items.match(/\d+/g) ?? []).flatMap((id) => names.get(id) ?? []),
  ).filter((bodies) => bodies.length);
}
