import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isAbsolute, join, relative, sep } from 'node:path';
import { lookup } from 'mrmime';

export interface Site {
  /** The address of a file in its folder. */
  urlOf(path: string): string;
  /** The file that one of its addresses stands for; nothing for any other. */
  pathOf(url: string): string | undefined;
  close(): void;
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Serves one folder on loopback, under `base`. Links that lead out of it, and hidden files, are not served. */
export async function serveFolder(folder: string, base: string): Promise<Site> {
  const root = await realpath(folder);
  const server = createServer((request, response) => {
    respond(request, response).catch(() => response.writeHead(404).end());
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const home = new URL(join('/', base, '/').replaceAll(sep, '/'), `http://${host}`);

  function pathOf(url: string): string | undefined {
    const { origin, pathname } = new URL(url, home);
    if (origin !== home.origin || !pathname.startsWith(home.pathname)) return undefined;
    const names = decodeURIComponent(pathname.slice(home.pathname.length)).split(/[\\/]/);
    return names.some((name) => name.startsWith('.')) ? undefined : join(root, ...names);
  }

  async function respond({ url, headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    // Any other name for this port is a web page's attempt to reach it through DNS.
    const asked = headers.host === host && pathOf(url!);
    const path = asked && (await realpath(asked));
    const stats = path && isInside(root, path) && (await stat(path));
    if (!stats || !stats.isFile()) throw new Error('Not served');
    response.writeHead(200, {
      'content-type': lookup(path) ?? 'application/octet-stream',
      'content-length': stats.size,
    });
    createReadStream(path)
      .on('error', () => response.destroy())
      .pipe(response);
  }

  return {
    urlOf: (path) => new URL(relative(root, path).split(sep).map(encodeURIComponent).join('/'), home).href,
    pathOf,
    close: () => server.close().closeAllConnections(),
  };
}
