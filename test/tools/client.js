// The browser's side of the test runner's own commands and of its /fixture/ routes.
import { executeServerCommand } from '@web/test-runner-commands';

export const isChromium = 'chrome' in window || /Chrome\//.test(navigator.userAgent);

/** What is really on screen, as a PNG data URL: the viewport, or `{x, y, width, height}` of the page. */
export const screenshot = (clip) => executeServerCommand('screenshot', clip);

/** Sends one DevTools Protocol command, such as `Input.dispatchTouchEvent`. Needs `isChromium`. */
export const cdp = (method, params) => executeServerCommand('cdp', { method, params });

/**
 * Serves `body` at /fixture/`name` and returns that URL.
 * Options: `status`, `headers`, `delay` (milliseconds before the response starts), `bytesPerSecond`, and `pauses`
 * (the byte counts at which it waits for `resumeFixture`).
 */
export async function putFixture(name, body, options = {}) {
  const url = new URL(`/fixture/${name}`, location.href).href;
  await fetch(`${url}?${new URLSearchParams({ options: JSON.stringify(options) })}`, { method: 'PUT', body });
  return url;
}

/** `{hits, aborts}`: how often a fixture was asked for, and how often the browser hung up early. */
export const fixtureStats = async (url) => (await fetch(`${url}?stats`, { cache: 'no-store' })).json();

export const resumeFixture = (url) => fetch(`${url}?resume`, { cache: 'no-store' });

/** The same resource, from another origin. */
export const crossOrigin = (url) => url.replace(location.hostname, 'localhost');
