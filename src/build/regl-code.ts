// Runs regl on our commands, without a GPU, and records the code that it generates.
import type createRegl from 'regl';
import { minify_sync } from 'terser';
import { type PassProps, reglCommands } from '../gl/commands.ts';
import { reglOptions } from '../gl/regl-options.ts';

type Procedures = Record<string, (...args: unknown[]) => unknown>;
type Compile = (...parts: string[]) => (...values: unknown[]) => Procedures;

/** One call of `Function`, and the source of each procedure in its result that has not been run. */
interface Generated {
  parameters: string[];
  body: string;
  unused: Set<string>;
}

function recorder(all: Generated[]): Compile {
  return (...parts) =>
    (...values) => {
      // oxlint-disable-next-line no-implied-eval -- no policy holds in the build
      const procedures: Procedures = Function(...parts)(...values);
      const unused = new Set(Object.values(procedures).map(String));
      all.push({ parameters: parts.slice(0, -1), body: parts.at(-1)!, unused });
      for (const [name, procedure] of Object.entries(procedures)) {
        procedures[name] = (...args) => {
          unused.delete(String(procedure));
          return procedure(...args);
        };
      }
      return procedures;
    };
}

/**
 * Declares `recorded`, a table of regl's generated functions, by the length of the text that each is compiled from. regl
 * writes three procedures for each command: to draw once, to draw a batch and to act as a scope. Only those that we call
 * are kept, which saves 6 kB gzipped. `load` runs regl's file with `Function` bound to its argument.
 */
export function recordCode(load: (compile: Compile) => typeof createRegl): string {
  const all: Generated[] = [];
  const regl = load(recorder(all))(reglOptions());
  const { pass, draw } = reglCommands(regl, () => {});
  pass({ state: {}, viewport: {} } as PassProps, () => draw([{ offset: 0, count: 0, instances: 0 }]));
  regl.poll();

  if (new Set(all.map(({ body }) => body.length)).size < all.length) {
    throw new Error('Two of the functions that regl generates have the same length');
  }
  const entries = all.map(({ parameters, body, unused }) => {
    const kept = [...unused].reduce((text, procedure) => text.replace(procedure, 'null'), body);
    return `${body.length}: function (${parameters.join()}) {${kept.includes('function(') ? kept : 'return {}'}}`;
  });
  // Each function starts by reading all of regl's state. Told that reads are harmless, a minifier drops the unused ones.
  return minify_sync(`var recorded = {${entries.join()}}`, { compress: { pure_getters: true } }).code!;
}
