import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { Browser, ConnectionTransport } from 'puppeteer-core';
// This entry has only the protocol. The main one would bundle Puppeteer's downloader and its proxy libraries too.
import { connect } from 'puppeteer-core/lib/esm/puppeteer/puppeteer-core-browser.js';

const COMMANDS = [
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'microsoft-edge',
  'chromium-headless-shell',
];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_FOLDERS = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'];
const WINDOWS_APPS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

function findBrowser(given = process.env.CHROME_PATH): string {
  const { env } = process;
  if (given && !existsSync(given)) throw new Error(`There is no browser at ${given}.`);
  const places = [
    ...COMMANDS.flatMap((name) => (env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))),
    ...MAC_APPS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...WINDOWS_APPS.flatMap((app) => WINDOWS_FOLDERS.flatMap((name) => (env[name] ? join(env[name], app) : []))),
  ];
  const found = given || places.find((path) => existsSync(path));
  if (!found) throw new Error('Rendering needs Chrome, Chromium or Edge. Install one, or name it with --browser.');
  return found;
}

const FLAGS = [
  '--headless',
  '--remote-debugging-pipe',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-dev-shm-usage',
  '--use-mock-keychain',
  '--password-store=basic',
  '--hide-scrollbars',
  '--force-color-profile=srgb',
  '--enable-gpu',
  // Without a GPU, WebGL is drawn in software only if this allows it, and a frame may then look like a hang.
  '--enable-unsafe-swiftshader',
  '--disable-gpu-watchdog',
  // Chromium refuses to start as root, as in a container, with its sandbox on.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** On the pipe, each message ends with a NUL. */
function pipeTransport(input: Writable, output: Readable): ConnectionTransport {
  const transport: ConnectionTransport = {
    send: (message) => void input.write(`${message}\0`),
    close: () => input.end(),
  };
  let unfinished = '';
  output.setEncoding('utf8').on('data', (text: string) => {
    const pieces = text.split('\0');
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop()!;
    // Puppeteer expects each in a task of its own.
    for (const message of pieces) setImmediate(() => transport.onmessage?.(message));
  });
  for (const stream of [input, output]) stream.on('error', () => {}).on('close', () => transport.onclose?.());
  return transport;
}

/** Starts the installed browser, with a profile of its own. It opens no port, and ends when its pipe closes. */
export async function startBrowser(path?: string): Promise<Browser> {
  const program = findBrowser(path);
  const profile = mkdtempSync(join(tmpdir(), 'effect-scene-'));
  const flags = [...FLAGS, `--user-data-dir=${profile}`, ...(process.env.CHROME_FLAGS?.match(/\S+/g) ?? [])];
  const child = spawn(program, [...flags, 'about:blank'], { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] });
  let lastWords = '';
  child.stderr!.on('data', (text) => (lastWords = String(text).trim()));
  child.on('error', ({ message }) => (lastWords = message));
  child.on('close', () => rmSync(profile, { recursive: true, force: true, maxRetries: 3 }));
  const transport = pipeTransport(child.stdio[3] as Writable, child.stdio[4] as Readable);
  // A long film is one long call, so calls have no time limit. The two entries declare the same class twice.
  const connecting = connect({ transport, protocolTimeout: 0 }) as Promise<unknown> as Promise<Browser>;
  return connecting.catch(() => {
    throw new Error(`Could not start ${program}. ${lastWords}`);
  });
}
