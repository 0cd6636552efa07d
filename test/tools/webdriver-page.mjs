// As much of puppeteer's Page as the test runner's commands use, over classic WebDriver.
const buttons = { left: 0, middle: 1, right: 2 };

// prettier-ignore
const keyCodes = {
  Backspace: 0x03, Tab: 0x04, Enter: 0x06, Shift: 0x08, Control: 0x09, Alt: 0x0a, Escape: 0x0c, Space: 0x0d,
  PageUp: 0x0e, PageDown: 0x0f, End: 0x10, Home: 0x11, ArrowLeft: 0x12, ArrowUp: 0x13, ArrowRight: 0x14,
  ArrowDown: 0x15, Delete: 0x17, Meta: 0x3d,
};
const keyAliases = { Equal: '=', Minus: '-', ShiftLeft: 'Shift', ControlLeft: 'Control' };

function keyValue(name) {
  const key = keyAliases[name] ?? name.replace(/^(?:Key|Digit)(.)$/, (_, letter) => letter.toLowerCase());
  return key in keyCodes ? String.fromCharCode(0xe000 + keyCodes[key]) : key;
}

/** Runs in the page. */
async function crop(png, { x, y, width, height }) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d').drawImage(image, Math.round(scrollX - x), Math.round(scrollY - y));
  return canvas.toDataURL().split(',')[1];
}

/** `send(path, body)` makes one request of the session: a POST if it has a body. */
export function webdriverPage(send) {
  const evaluate = (action, ...args) =>
    send('/execute/sync', { script: `return (${action.toString()})(...arguments)`, args });
  const act = (type) => (actions) => send('/actions', { actions: [{ type, id: type, actions }] });
  const [pointer, keys] = [act('pointer'), act('key')];
  const button = (type, options) => ({ type, button: buttons[options?.button ?? 'left'] });
  const move = (x, y) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y), duration: 0 });
  const key = (type, name) => ({ type, value: keyValue(name) });
  const press = (name) => [key('keyDown', name), key('keyUp', name)];
  const held = new Set();
  const mouse = {
    move: (x, y) => pointer([move(x, y)]),
    click: (x, y, options) => pointer([move(x, y), button('pointerDown', options), button('pointerUp', options)]),
    down: (options) => (held.add(options?.button), pointer([button('pointerDown', options)])),
    up: (options) => (held.delete(options?.button), pointer([button('pointerUp', options)])),
    async reset() {
      for (const button of held) await mouse.up({ button });
      // WebKit hovers whatever appears under a resting pointer, and tests put their scenes at the top left.
      await mouse.move(...(await evaluate(() => [innerWidth - 30, innerHeight - 30])));
    },
  };
  return {
    evaluate,
    mouse,
    keyboard: {
      down: (name) => keys([key('keyDown', name)]),
      up: (name) => keys([key('keyUp', name)]),
      press: (name) => keys(press(name)),
      type: (text) => keys(Array.from(text).flatMap(press)),
    },
    async setViewport({ width, height }) {
      const [frame, inner] = [await send('/window/rect'), await evaluate(() => [innerWidth, innerHeight])];
      if (inner[0] === width && inner[1] === height) return;
      await send('/window/rect', { width: width + frame.width - inner[0], height: height + frame.height - inner[1] });
      await evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)));
    },
    async screenshot({ clip }) {
      const png = await send('/screenshot');
      return clip ? evaluate(crop, png, clip) : png;
    },
  };
}
