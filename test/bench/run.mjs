// `npm run bench`: builds a self-contained folder, then runs it. `--pack DIR` only builds it. See options.mjs.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { readOptions } from './options.mjs';
import { pack } from './pack.mjs';

const options = readOptions();
if (options.pack) {
  await pack(resolve(options.pack), { readable: true, quick: options.quick });
  console.log(`Run it with: node ${join(options.pack, 'bench.mjs')}`);
} else {
  const folder = mkdtempSync(join(tmpdir(), 'effect-scene-bench-'));
  try {
    await pack(folder, { readable: !!options.profile, quick: options.quick });
    const command = [join(folder, 'bench.mjs'), ...process.argv.slice(2)];
    process.exitCode = spawnSync(process.execPath, command, { stdio: 'inherit' }).status ?? 1;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
