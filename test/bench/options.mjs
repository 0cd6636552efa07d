import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { furtherRows, mainRows, rows } from './rows/index.mjs';

const usage = `npm run bench -- [MODEL] [options]

  MODEL           a glTF, GLB, STL or OBJ file, in place of each row's own
  --only ROWS     some rows, parted by commas; "main" (the default) and "further" stand for those below
  --runs N        samples behind each median (3)
  --json FILE     also writes every sample there
  --profile ROWS  where our time and garbage come from, on an unminified build
  --quick         few frames and a tenth of the work, to check the benchmark itself
  --timeout S     gives up on a row after this many seconds (30 for each run), a contender after a third
  --pack DIR      writes a folder that needs only Node and Chromium: node DIR/bench.mjs [MODEL] [options]

CHROME_PATH names the browser. CHROME_FLAGS adds flags; without --use-angle=… it renders in software.

Main rows: ${Object.keys(mainRows).join(', ')}
Further rows: ${Object.keys(furtherRows).join(', ')}`;

const groups = new Map([
  ['main', Object.keys(mainRows)],
  ['further', Object.keys(furtherRows)],
]);

function refuse(message) {
  console.error(`${message}\n\n${usage}`);
  process.exit(2);
}

function parse() {
  const texts = ['only', 'runs', 'json', 'profile', 'timeout', 'pack'].map((name) => [name, { type: 'string' }]);
  const options = { ...Object.fromEntries(texts), quick: { type: 'boolean' }, help: { type: 'boolean' } };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    refuse(error.message);
  }
}

export function readOptions() {
  const { values, positionals } = parse();
  if (values.help) {
    console.log(usage);
    process.exit();
  }
  const [model, extra] = positionals;
  if (extra) refuse('Name one model at a time.');
  if (model && values.pack) refuse('A packed benchmark takes its model when it is run.');
  if (model && !existsSync(model)) refuse(`There is no file ${model}.`);
  const names = (values.profile ?? values.only ?? 'main').split(',').flatMap((name) => groups.get(name) ?? name);
  for (const name of names) if (!Object.hasOwn(rows, name)) refuse(`There is no row "${name}".`);
  const runs = Number(values.runs ?? (values.quick ? 1 : 3));
  if (!Number.isInteger(runs) || runs < 1) refuse('--runs takes a whole number from 1 up.');
  const timeout = Number(values.timeout ?? 30 * Math.max(runs, 3));
  if (!(timeout > 0)) refuse('--timeout takes a number of seconds.');
  return { ...values, model, names, runs, timeout };
}
