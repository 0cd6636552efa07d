// Sets a site up by the very commands and settings that docs/doc-sites.md gives.
import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { env, pack, root, run, scratch, writeFiles } from '../package/support.mjs';
import { cacheDir } from '../tools/debian.mjs';

const manual = readFileSync(join(root, 'docs/doc-sites.md'), 'utf8');
let tarball;

/** Installs programs from conda-forge, once, and returns a `run()` that has them on its PATH. */
export async function conda(...packages) {
  const prefix = join(cacheDir, 'conda', packages.join('+').replace(/[^\w+.-]/g, ''));
  const installed = join(prefix, 'installed');
  if (!existsSync(installed)) {
    const from = ['--override-channels', '--channel', 'conda-forge'];
    await run(root, 'micromamba', 'create', '--yes', '--quiet', '--prefix', prefix, ...from, ...packages);
    writeFiles(prefix, { installed: '' });
  }
  return (dir, ...command) => run(dir, 'env', `PATH=${join(prefix, 'bin')}${delimiter}${env.PATH}`, ...command);
}

/**
 * A new site with `files` and npm's `dependencies`, after the recipe under `heading`. A block of settings is added to the
 * file that its first line names.
 */
export async function followRecipe(heading, { files, dependencies, runIn = run }) {
  const dir = scratch({ ...files, 'package.json': JSON.stringify({ private: true, dependencies }) });
  const section = manual.split(/^## /m).find((text) => text.startsWith(`${heading}\n`));
  const blocks = [...section.matchAll(/^```(sh|js|yaml|python)\n([^]*?)^```$/gm)];
  assert(blocks.length, `${heading} has no recipe`);
  for (const [, language, code] of blocks) {
    if (language === 'sh') {
      const ours = `npm install --no-audit --no-fund --prefer-offline "${await (tarball ??= pack())}"`;
      await runIn(dir, 'sh', '-ec', code.replace('npm install effect-scene', ours));
    } else appendFileSync(join(dir, /^\S+ (.+)/.exec(code)[1]), code);
  }
  return dir;
}
