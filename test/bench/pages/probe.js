// Runs before any script of a page, and watches it from outside: its GL calls and its callbacks.
window.probe = (() => {
  const now = performance.now.bind(performance);
  /** Milliseconds by which the page's clock has been put forward. */
  let skipped = 0;
  const context = WebGL2RenderingContext.prototype;
  const nextFrame = requestAnimationFrame.bind(window);
  const nextTask = () => scheduler.postTask(() => {});
  const totals = { draws: 0, ticks: 0, frames: 0, script: 0, callbacks: 0 };
  /** The context that drew last. */
  let gl;
  let onDraw;
  /** When the probe itself kept the main thread waiting, as pairs of start and end. */
  const waits = [];

  const countAt = { drawArrays: 2, drawArraysInstanced: 2, drawElements: 1, drawElementsInstanced: 1 };
  for (const [name, at] of Object.entries(countAt)) {
    const draw = context[name];
    // Named parameters, so that watching makes no garbage.
    context[name] = function (a, b, c, d, e) {
      draw.call(this, a, b, c, d, e);
      const count = at === 1 ? b : c;
      if (!count) return;
      // oxlint-disable-next-line no-this-alias
      gl = this;
      totals.draws++;
      onDraw?.();
    };
  }

  /** Reading from the canvas returns only when the GPU has drawn it. */
  function readCanvas(width = 1, height = 1) {
    const start = now();
    const framebuffer = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    const buffer = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING);
    const pixels = new Uint32Array(width * height);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    waits.push([start, now()]);
    return pixels;
  }

  const isBlank = () => !readCanvas(gl.drawingBufferWidth, gl.drawingBufferHeight).some((pixel) => pixel);

  for (const name of ['setTimeout', 'setInterval', 'requestIdleCallback']) {
    const schedule = window[name];
    window[name] = (callback, ...rest) => schedule((...args) => (totals.callbacks++, callback(...args)), ...rest);
  }

  // The page's frame callbacks are kept here, so that they can be held, or run faster than the screen would.
  const waiting = new Map();
  let lastId = 0;
  let held = false;
  let onFrame;

  function requestFrame() {
    if (held || requestFrame.pending || !waiting.size) return;
    requestFrame.pending = true;
    nextFrame((time) => {
      requestFrame.pending = false;
      if (!held) runFrame(time);
    });
  }

  /** The browser empties the microtask queue between callbacks. A chain of awaits stands in for that. */
  async function runFrame(time) {
    const [start, { draws }, last] = [now(), totals, lastId];
    for (const [id, callback] of waiting) {
      if (id > last) break;
      waiting.delete(id);
      totals.callbacks++;
      try {
        callback(time + skipped);
      } catch (error) {
        reportError(error);
      }
      for (let turn = 0; turn < 8; turn++) await Promise.resolve();
    }
    totals.ticks++;
    totals.script += now() - start;
    if (totals.draws > draws) totals.frames++;
    onFrame?.(start);
  }

  window.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), requestFrame(), lastId);
  window.cancelAnimationFrame = (id) => waiting.delete(id);

  const longTasks = [];
  const observer = new PerformanceObserver((list) => longTasks.push(...list.getEntries()));
  observer.observe({ type: 'longtask' });

  /** Of the tasks that ended after `start`, without the probe's own waits. Browsers report none under 50 ms. */
  async function longestTask(start = 0) {
    await nextTask();
    longTasks.push(...observer.takeRecords());
    const own = ({ startTime, duration }) =>
      waits.reduce(
        (left, [from, to]) => left - (from >= startTime && from < startTime + duration ? to - from : 0),
        duration,
      );
    const lengths = longTasks.filter(({ startTime, duration }) => startTime + duration > start).map(own);
    return Math.max(0, ...lengths.filter((length) => length >= 50));
  }

  const since = (before) => Object.fromEntries(Object.keys(totals).map((key) => [key, totals[key] - before[key]]));

  return {
    hold: () => void (held = true),

    resume() {
      held = false;
      requestFrame();
    },

    /** Resolves to the time at which the GPU has finished a frame that has something in it. */
    firstFrame: () =>
      new Promise((resolve) => {
        onDraw = function watch() {
          if (gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING)) return;
          onDraw = undefined;
          queueMicrotask(() => {
            readCanvas();
            const time = now();
            if (isBlank()) onDraw = watch;
            else resolve(time);
          });
        };
      }),

    /** The same for our scenes, which may show a shape before its pictures, and tell when they are complete. */
    ready: () =>
      new Promise((resolve, reject) => {
        addEventListener('effect-error', ({ message }) => reject(new Error(message)));
        addEventListener('effect-ready', () => (readCanvas(), resolve(now())));
      }),

    longestTask,

    /** Lets the page run until it has drawn `count` frames. */
    async play(count) {
      const [start, before] = [now(), { ...totals }];
      this.resume();
      await new Promise((resolve) => (onFrame = () => totals.frames - before.frames >= count && resolve()));
      this.hold();
      return { ...since(before), time: now() - start };
    },

    /** Runs frames back to back, up to a count or a time. Returns how many were drawn. */
    async spin(count, milliseconds, frame = runFrame) {
      const [start, { frames }] = [now(), totals];
      for (let done = 0; done < count && (done < 3 || now() - start < milliseconds); done++) {
        await frame(now());
        if (gl) readCanvas();
        await nextTask();
      }
      if (totals.frames === frames) throw new Error('It draws no frames.');
      return totals.frames - frames;
    },

    /** The GPU's milliseconds for each of some frames. Without a timer, the time until each can be read. */
    async gpuTimes(count) {
      const timer = gl.getExtension('EXT_disjoint_timer_query_webgl2');
      const times = [];
      let last = now();
      performance.now = () => now() + skipped;
      await this.spin(count, 400, async (start) => {
        // What a frame can reuse depends on how far things have moved. A real wait would let the GPU lower its clock.
        skipped += Math.max(1000 / 60 - (start - last), 0);
        last = start;
        const { frames } = totals;
        const query = timer && gl.createQuery();
        if (timer) gl.beginQuery(timer.TIME_ELAPSED_EXT, query);
        await runFrame(start);
        if (timer) gl.endQuery(timer.TIME_ELAPSED_EXT);
        else readCanvas();
        if (totals.frames > frames) times.push(query ?? now() - start);
      });
      if (!timer) return times;
      while (!gl.getQueryParameter(times.at(-1), gl.QUERY_RESULT_AVAILABLE)) await new Promise(nextFrame);
      return times.map((query) => gl.getQueryParameter(query, gl.QUERY_RESULT) / 1e6);
    },

    /** Fails if the next frame is empty: drawing nothing is fast. */
    async checkPicture() {
      let blank = true;
      await this.spin(2, 0, async (time) => {
        const { frames } = totals;
        await runFrame(time);
        if (totals.frames > frames) blank &&= isBlank();
      });
      if (blank) throw new Error('Its picture is empty.');
    },

    /** Runs one of the page's actions. Returns the milliseconds that it took. */
    async act(name, times = 1) {
      this.resume();
      const start = now();
      for (let time = 0; time < times; time++) await window.actions[name]();
      return (now() - start) / times;
    },

    /** Runs one of the page's actions, and holds the page again. Returns what it took. */
    async watch(name, ...args) {
      this.resume();
      await nextTask();
      const [start, before] = [now(), { ...totals }];
      await window.actions[name](...args);
      const time = now() - start;
      this.hold();
      // The frame in which the action ended is counted only when its callbacks are done.
      await nextTask();
      return { ...since(before), time, longest: await longestTask(start) };
    },

    /** Makes a change between two frames, and lets the page run until it draws again. */
    async untilDrawn(name, ...args) {
      const start = now();
      const done = window.actions[name](...args);
      const { ticks } = await this.play(1);
      const time = now() - start;
      this.resume();
      await done;
      this.hold();
      return { ticks, time };
    },

    callbacks: () => totals.callbacks,

    /** Waits until the GPU has done all that it was given. */
    finish: () => void readCanvas(),

    /** Returns a list that grows by each GL call that is a milestone or takes over a millisecond. */
    traceCalls() {
      const calls = [];
      const trace = (owner, name) => {
        const method = Object.getOwnPropertyDescriptor(owner, name).value;
        if (typeof method !== 'function') return;
        owner[name] = function (...args) {
          const start = now();
          const result = method.apply(this, args);
          if (now() - start > 1 || /getContext$|linkProgram/.test(name)) calls.push([start, now(), name]);
          return result;
        };
      };
      trace(HTMLCanvasElement.prototype, 'getContext');
      const decode = createImageBitmap;
      window.createImageBitmap = (...args) => {
        const start = now();
        return decode(...args).finally(() => calls.push([start, now(), 'createImageBitmap']));
      };
      new PerformanceObserver((list) => {
        for (const { startTime, duration } of list.getEntries())
          calls.push([startTime, startTime + duration, 'long task']);
      }).observe({ type: 'longtask' });
      onFrame = (start) => calls.push([start, now(), 'frame callbacks']);
      addEventListener('effect-load', () => calls.push([now(), now(), 'effect-load']));
      for (const name of Object.keys(context)) trace(context, name);
      return calls;
    },
  };
})();
