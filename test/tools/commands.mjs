// What a browser test can ask of the driver, beyond @web/test-runner-commands. See client.js.
const sessions = new WeakMap();

async function cdp(page, { method, params }) {
  if (!sessions.has(page)) sessions.set(page, await page.createCDPSession());
  return sessions.get(page).send(method, params);
}

async function screenshot(page, clip) {
  // Only Chromium's driver waits for a paint by itself.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const png = await page.screenshot({ encoding: 'base64', captureBeyondViewport: false, ...(clip && { clip }) });
  return `data:image/png;base64,${png}`;
}

const commands = { cdp, screenshot };

export const driverCommands = () => ({
  name: 'driver-commands',
  executeCommand: ({ command, payload, session }) => commands[command]?.(session.browser.getPage(session.id), payload),
});
