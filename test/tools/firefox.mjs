import puppeteer from 'puppeteer-core';

/** A @web/test-runner launcher for Firefox, with a new tab for each file. `adapt` may add to that page. */
export function firefoxLauncher(executablePath, adapt) {
  const extraPrefsFirefox = { 'webgl.force-enabled': true, 'ui.prefersReducedMotion': 0 };
  let browser, active;
  return {
    name: 'Firefox',
    type: 'puppeteer',
    getPage: () => active.page,
    isActive: (id) => active?.id === id,
    getBrowserUrl: () => active.page.url(),
    async startSession(id, url) {
      const options = { browser: 'firefox', executablePath, headless: false, timeout: 120_000, extraPrefsFirefox };
      const page = await (browser ??= await puppeteer.launch(options)).newPage();
      // Here puppeteer knows keys by their value, and not by their name.
      const press = page.keyboard.press.bind(page.keyboard);
      page.keyboard.press = (key) => press({ Space: ' ' }[key] ?? key);
      active = { id, page: adapt(page) };
      // The page reports to the runner by itself, which has its own limit for a start that never comes.
      page.goto(url).catch(() => {});
    },
    async stopSession() {
      const { page } = active;
      active = undefined;
      await page.close();
      return {};
    },
    stop: async () => browser?.close(),
  };
}
