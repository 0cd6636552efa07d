// Gets programs from Debian's packages without root: apt keeps its lists in our cache, and dpkg only unpacks.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const cacheDir = fileURLToPath(new URL('../../.cache', import.meta.url));

/** The full path of the first of these programs that is on PATH. */
export function which(...names) {
  const dirs = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => dirs.map((dir) => join(dir, name))).find((path) => existsSync(path));
}

/** Unpacks the packages, with whatever they need that the system lacks. Returns the folder that stands for `/`. */
export function unpackDebian(name, packages) {
  const root = join(cacheDir, name);
  if (existsSync(root)) return root;
  console.log(`Fetching ${packages.join(', ')} into ${root}`);
  const work = `${root}.${process.pid}`;
  for (const dir of ['lists/partial', 'archives/partial', 'root']) mkdirSync(join(work, dir), { recursive: true });
  const options = [`Dir::State::Lists=${work}/lists`, `Dir::Cache=${work}`, 'Debug::NoLocking=1'];
  const apt = (...args) => execFileSync('apt-get', ['-qq', ...options.flatMap((option) => ['-o', option]), ...args]);
  try {
    apt('update');
    apt('install', '--download-only', '--reinstall', '--no-install-recommends', '--yes', ...packages);
    for (const file of readdirSync(join(work, 'archives')).filter((file) => file.endsWith('.deb'))) {
      execFileSync('dpkg-deb', ['--extract', join(work, 'archives', file), join(work, 'root')]);
    }
    renameSync(join(work, 'root'), root);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
  return root;
}

/** The environment in which programs unpacked under `root` find their libraries and fonts. */
export function unpackedEnv(root) {
  const libraries = ['usr/lib', 'lib']
    .map((dir) => join(root, dir))
    .filter((dir) => existsSync(dir))
    .flatMap((dir) => readdirSync(dir).map((name) => join(dir, name)))
    .filter((dir) => dir.includes('-linux-gnu'))
    .flatMap((dir) => [dir, join(dir, 'pulseaudio')]);
  const fonts = { XDG_DATA_HOME: join(root, 'usr/share'), FONTCONFIG_PATH: join(root, 'etc/fonts') };
  return { ...process.env, ...fonts, LD_LIBRARY_PATH: libraries.join(delimiter) };
}
