// The test runner's /fixture/ routes: files that a test uploads, served back as badly as it asks. See client.js.
import { EventEmitter, once } from 'node:events';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { contentType } from './serve.mjs';

const slicesPerSecond = 20;

async function* throttle(body, bytesPerSecond) {
  const size = Math.ceil(bytesPerSecond / slicesPerSecond);
  for (let start = 0; start < body.length; start += size) {
    yield body.subarray(start, start + size);
    await sleep(1000 / slicesPerSecond);
  }
}

async function* withPauses(body, pauses, signals) {
  for (const [at, end] of pauses.entries()) {
    const resumed = once(signals, 'resume');
    yield body.subarray(pauses[at - 1] ?? 0, end);
    await resumed;
  }
  yield body.subarray(pauses.at(-1) ?? 0);
}

async function send(context, fixture) {
  const { body, stats, status = 200, headers = {}, delay = 0, bytesPerSecond, pauses = [], signals } = fixture;
  stats.hits++;
  context.res.on('close', () => {
    if (!context.res.writableFinished) stats.aborts++;
  });
  await sleep(delay);
  context.respond = false;
  context.res.statusCode = status;
  const defaults = { 'content-type': contentType(context.path), 'content-length': body.length };
  context.set({ ...defaults, 'cache-control': 'no-store', ...headers });
  Readable.from(bytesPerSecond ? throttle(body, bytesPerSecond) : withPauses(body, pauses, signals)).pipe(context.res);
}

export function fixtureServer() {
  const fixtures = new Map();
  return async (context, next) => {
    if (!context.path.startsWith('/fixture/')) return next();
    const fixture = fixtures.get(context.path);
    if (context.method === 'PUT') {
      const options = JSON.parse(context.query.options ?? '{}');
      fixtures.set(context.path, {
        ...options,
        body: await buffer(context.req),
        stats: { hits: 0, aborts: 0 },
        signals: new EventEmitter(),
      });
      context.status = 204;
    } else if (!fixture) context.status = 404;
    else if ('stats' in context.query) context.body = fixture.stats;
    else if ('resume' in context.query) context.body = fixture.signals.emit('resume');
    else await send(context, fixture);
  };
}
