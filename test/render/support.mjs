// Runs the built command on pages in a temporary folder, and reads what it writes with ffmpeg and poppler.
import { execFile, execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { launchOptions } from '../tools/browser.mjs';

const dist = join(import.meta.dirname, '../../dist');
export const folder = mkdtempSync(join(tmpdir(), 'effect-scene-render-'));
export const site = join(folder, 'site');
cpSync(dist, join(site, 'dist'), { recursive: true });
after(() => rmSync(folder, { recursive: true }));

export function writePage(name, body, script = '/dist/effect-scene.js') {
  const path = join(site, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    `<!doctype html><meta charset="utf-8"><title>Flat-pack box</title><script type="module" src="${script}"></script>${body}`,
  );
  return path;
}

export const render = (...args) =>
  new Promise((resolve) => {
    const env = { ...(launchOptions.env ?? process.env), CHROME_PATH: launchOptions.executablePath };
    execFile(
      process.execPath,
      [join(dist, 'cli/main.js'), 'render', ...args],
      { cwd: site, env },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });

export const run = (program, ...args) => execFileSync(program, args, { cwd: site, maxBuffer: 1e9 });

/** A picture's or a film's frames, at an even rate, each with its pixels as RGB. */
export function framesOf(file, fps) {
  const probe = ['-v', 'error', '-show_entries', 'stream=width,height,codec_name', '-of', 'json', file];
  const [{ width, height, codec_name: codec }] = JSON.parse(run('ffprobe', ...probe)).streams;
  const rate = fps ? ['-vf', `fps=${fps}`] : [];
  const bytes = run('ffmpeg', '-v', 'error', '-i', file, ...rate, '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-');
  const size = width * height * 3;
  const frames = Array.from({ length: bytes.length / size }, (_, at) => {
    const data = bytes.subarray(at * size, (at + 1) * size);
    return { data, pixel: (x, y) => [...data.subarray((y * width + x) * 3, (y * width + x + 1) * 3)] };
  });
  return { width, height, codec, frames };
}
