// Renders the README's GIFs from the README's first snippet, with the package's own command.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const docs = join(import.meta.dirname, '..');
const [, snippet] = /```html\n(.*?)```/s.exec(readFileSync(join(docs, '../README.md'), 'utf8'));
const site = mkdtempSync(join(tmpdir(), 'effect-scene-readme-'));
try {
  cpSync(join(docs, '../dist'), join(site, 'dist'), { recursive: true });
  cpSync(join(docs, 'public'), site, { recursive: true });
  writeFileSync(join(site, 'index.html'), `<!doctype html><body style="font: 14px sans-serif">${snippet}`);
  ['engine.gif', 'volcano.gif'].forEach((name, at) => {
    const options = ['-o', join(docs, name), '--scene', `${at + 1}`, '--width', '400', '--fps', '12.5'];
    execFileSync(
      process.execPath,
      [join(docs, '../dist/cli/main.js'), 'render', join(site, 'index.html'), ...options],
      { stdio: 'inherit' },
    );
  });
} finally {
  rmSync(site, { recursive: true });
}
