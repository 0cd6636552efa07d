import { version } from '../../package.json' with { type: 'json' };
import { type Command, UsageError } from './command.ts';

const COMMANDS = new Map<string, { summary: string; load(): Promise<Command> }>([
  [
    'convert',
    {
      summary: 'Turn a STEP, 3MF, STL, OBJ, PLY or glTF file into a compressed GLB',
      load: () => import('./convert.ts'),
    },
  ],
  [
    'render',
    { summary: "Save a page's scene as a picture, a film, a PDF or posters", load: () => import('./render.ts') },
  ],
]);

const HELP = `Usage: effect-scene COMMAND [options]

Commands:
${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`).join('\n')}

Options:
  -h, --help     Show this, or a command's own help
  -v, --version  Show the version`;

const EXIT_FAILED = 1;
const EXIT_USAGE = 2;

const asksForHelp = (arg: string) => arg === '-h' || arg === '--help';

async function main([name, ...args]: string[]): Promise<void> {
  if (asksForHelp(name) || name === 'help') return console.log(HELP);
  if (name === '-v' || name === '--version') return console.log(version);
  const command = await COMMANDS.get(name)?.load();
  if (!command) throw new UsageError(name ? `There is no command "${name}".` : 'Give a command.');
  return args.some(asksForHelp) ? console.log(command.help) : command.run(args);
}

const args = process.argv.slice(2);
main(args).catch((error: NodeJS.ErrnoException) => {
  const isUsage = error instanceof UsageError || error.code?.startsWith?.('ERR_PARSE_ARGS');
  console.error(error.message);
  if (isUsage) console.error(COMMANDS.has(args[0]) ? `See "effect-scene ${args[0]} --help".` : `\n${HELP}`);
  process.exitCode = isUsage ? EXIT_USAGE : EXIT_FAILED;
});
