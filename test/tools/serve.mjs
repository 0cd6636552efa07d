// A static server on loopback, for Node scripts.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, posix } from 'node:path';
import { unescape } from 'node:querystring';
import { gzipSync } from 'node:zlib';

const types = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
  '.gltf': 'model/gltf+json',
  '.glb': 'model/gltf-binary',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.webp': 'image/webp',
};

export const contentType = (path) => types[extname(path).toLowerCase()] ?? 'application/octet-stream';

/** Starts `server` on a free loopback port and returns the port. */
async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}

/**
 * Serves folders and in-memory files until `close()`.
 *
 *     const site = await serve({ mounts: { '/dist/': 'dist' }, files: { '/index.html': '<p>Hi' }, gzip: true });
 *
 * `mounts` maps a URL prefix to a folder, and the longest prefix wins. `files` maps a path to its content, and may be
 * added to later through the result. `headers` go on every response. `requests` lists `{path, url, status, bytes}`,
 * with `bytes` as sent.
 */
export async function serve({ mounts = {}, files = {}, headers = {}, gzip = false } = {}) {
  const requests = [];
  const prefixes = Object.keys(mounts).sort((a, b) => b.length - a.length);
  const read = async (path) => {
    const prefix = prefixes.find((prefix) => path.startsWith(prefix));
    return files[path] ?? (prefix && readFile(join(mounts[prefix], path.slice(prefix.length))).catch(() => undefined));
  };
  const server = createServer(async (request, response) => {
    const path = posix.normalize(unescape(request.url.split('?')[0])).replace(/\/$/, '/index.html');
    const content = await read(path);
    const status = content !== undefined ? 200 : path === '/favicon.ico' ? 204 : 404;
    const zipped = gzip && status === 200 && /\bgzip\b/.test(request.headers['accept-encoding'] ?? '');
    const body = zipped ? gzipSync(content, { level: 9 }) : Buffer.from(content ?? '');
    requests.push({ path, url: request.url, status, bytes: body.length });
    response.writeHead(status, {
      'content-type': contentType(path),
      'content-length': body.length,
      ...(zipped && { 'content-encoding': 'gzip' }),
      ...headers,
    });
    response.end(body);
  });
  const port = await listen(server);
  const close = async () => {
    server.closeAllConnections();
    await once(server.close(), 'close');
  };
  return { url: `http://127.0.0.1:${port}`, port, files, requests, close };
}
