import { extname, format, parse } from 'node:path';
import { parseArgs } from 'node:util';
import type { Converted, Frame } from '../convert/conversion.ts';
import { convert } from '../convert/convert.ts';
import { METRES, type Unit } from '../loaders/units.ts';
import { attempt, choose, UsageError } from './command.ts';
import { checkWritable, isSameFile, readInput, writeWhole } from './files.ts';
import { neighbourLoader } from './neighbours.ts';
import { startKernel } from './open-cascade.ts';
import { ProgressLine } from './progress-line.ts';

const UNITS = Object.keys(METRES) as Unit[];

export const help = `Usage: effect-scene convert IN [-o OUT.glb] [options]

Turns a STEP, 3MF, STL, OBJ, PLY, glTF or GLB file into one compressed GLB, in
metres with y up. It keeps the tree of parts, their names and their colours.

Options:
  -o, --output FILE  Where to write. By default beside IN, ending in .glb
      --up AXIS      Which axis is up in IN: y or z
      --unit UNIT    The unit of IN, if it states none: ${UNITS.join(', ')}
  -q, --quiet        Print only warnings and errors
  -h, --help         Show this

STEP and 3MF state their unit. STL is taken as mm with z up, and OBJ, PLY and
glTF as m with y up. STEP needs the package @bitbybit-dev/occt.`;

const OPTIONS = {
  output: { type: 'string', short: 'o' },
  up: { type: 'string' },
  unit: { type: 'string' },
  quiet: { type: 'boolean', short: 'q' },
} as const;

function describe(output: string, { glb, parts, triangles, size, frame }: Converted): string {
  const number = (value: number) =>
    value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
  const counted = (count: number, thing: string) => `${number(count)} ${thing}${count === 1 ? '' : 's'}`;
  const unit = Math.max(...size) < 1 ? 'mm' : 'm';
  const [width, height, depth] = size.map((side) => number(side / METRES[unit]));
  const taken = [frame.unit && `in ${frame.unit} (--unit)`, frame.up && `with ${frame.up} up (--up)`].filter(Boolean);
  return (
    `Wrote ${output}: ${number(glb.length / 1000)} kB, ${counted(parts, 'part')}, ${counted(triangles, 'triangle')}.\n` +
    `${taken.length ? `Read ${taken.join(' ')}, it` : 'It'} is ${width} wide, ${height} high and ${depth} deep, in ${unit}.`
  );
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 1) throw new UsageError('Give one file to convert, and put -o before the output.');
  const [input] = positionals;
  const output = values.output ?? format({ ...parse(input), base: undefined, ext: '.glb' });
  const frame: Partial<Frame> = { up: choose('up', values.up, ['y', 'z']), unit: choose('unit', values.unit, UNITS) };
  if (isSameFile(input, output))
    throw new UsageError(`Writing ${output} would overwrite the input. Give another name with -o.`);
  if (extname(output).toLowerCase() !== '.glb')
    throw new UsageError(`The output is a GLB, so its name must end in .glb: ${output}`);

  const bytes = await attempt(`read ${input}`, () => readInput(input));
  await attempt(`write ${output}`, () => checkWritable(output));
  const progress = values.quiet ? undefined : new ProgressLine();
  const converted = await attempt(`convert ${input}`, () =>
    convert(bytes, {
      name: input,
      frame,
      load: neighbourLoader(input, output),
      startKernel,
      onProgress: progress?.show,
    }),
  ).finally(() => progress?.clear());
  await attempt(`write ${output}`, () => writeWhole(output, converted.glb));
  for (const warning of converted.warnings) console.error(`Warning: ${warning}`);
  if (!values.quiet) console.log(describe(output, converted));
}
