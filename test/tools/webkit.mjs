import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from './serve.mjs';
import { webdriverPage } from './webdriver-page.mjs';

/** A @web/test-runner launcher for WebKitGTK. `adapt` may add to the page that commands act on. */
export function webkitLauncher(driverPath, adapt) {
  let driver, origin, session, active;

  async function request(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(origin + path, { method, ...(body && { body: JSON.stringify(body) }) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebDriver ${path}: ${value.error} ${value.message}`);
    return value;
  }

  async function start() {
    const port = await freePort();
    origin = `http://127.0.0.1:${port}`;
    driver = spawn(driverPath, ['--host=127.0.0.1', `--port=${port}`], { stdio: 'ignore' });
    process.on('exit', () => driver.kill());
    for (let tries = 0; tries < 100 && !(await request('/status').catch(() => null)); tries++) await sleep(100);
    const { sessionId } = await request('/session', { capabilities: {} });
    // With no window manager, focus follows X's own pointer, which rests at the screen's centre. Put the toolbar there.
    const script = 'return { x: (screen.width >> 1) - 2, y: (screen.height >> 1) - 2 }';
    await request(
      `/session/${sessionId}/window/rect`,
      await request(`/session/${sessionId}/execute/sync`, { script, args: [] }),
    );
    return sessionId;
  }

  const send = async (path, ...rest) => request(`/session/${await (session ??= start())}${path}`, ...rest);
  const page = adapt(webdriverPage(send));
  return {
    name: 'WebKit',
    // The runner's commands pick their way of working by this.
    type: 'puppeteer',
    getPage: () => page,
    isActive: (id) => active?.id === id,
    getBrowserUrl: () => active.url,
    async startSession(id, url) {
      active = { id, url };
      await page.setViewport({ width: 800, height: 600 });
      await send('/url', { url });
    },
    async stopSession() {
      await send('/url', { url: 'about:blank' });
      active = undefined;
      return {};
    },
    async stop() {
      if (session) await send('', undefined, 'DELETE').finally(() => driver.kill());
    },
  };
}
