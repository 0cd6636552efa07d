// One contender's page, and the ways to measure it. They are the same whatever draws the page.
import { allocations } from './profile.mjs';

export class Tab {
  /** Set while profiling. */
  profile;
  #broken;

  static async open(browser, probe, viewport) {
    const tab = new Tab();
    // A context of its own gives it a process of its own.
    tab.context = await browser.createBrowserContext();
    const page = (tab.page = await tab.context.newPage());
    tab.#broken = new Promise((_, reject) => page.on('pageerror', reject).on('error', reject));
    tab.#broken.catch(() => {});
    tab.cdp = await page.createCDPSession();
    if (viewport) await page.setViewport(viewport);
    await page.evaluateOnNewDocument(probe);
    return tab;
  }

  /** Fails as soon as the page throws or crashes. */
  checked(promise) {
    return Promise.race([this.#broken, promise]);
  }

  async setUp(origin, script, work, argument) {
    await this.page.goto(`${origin}/${script}.html`);
    await this.cdp.send('Performance.enable');
    await this.page.evaluate(`import('/pages/${script}.js').then((works) => void (window.works = works))`);
    const fill = async (work, argument) => {
      window.actions = await window.works[work](argument);
      probe.hold();
    };
    const start = performance.now();
    this.setUpTime = await this.checked(this.#mainThread(() => this.page.evaluate(fill, work, argument)));
    this.setUpWait = performance.now() - start;
  }

  /** Calls a method of probe.js. */
  ask(method, ...args) {
    return this.page.evaluate((method, args) => probe[method](...args), method, args);
  }

  async #metric(name) {
    return (await this.cdp.send('Performance.getMetrics')).metrics.find((metric) => metric.name === name).value;
  }

  async #mainThread(work) {
    const before = await this.#metric('TaskDuration');
    await work();
    return ((await this.#metric('TaskDuration')) - before) * 1000;
  }

  /** Milliseconds of every task on the main thread while `work` runs: script, microtasks, style, paint and commit. */
  busy(work) {
    return this.profile ? this.profile.record(this.cdp, () => this.#mainThread(work)) : this.#mainThread(work);
  }

  /** Once: gives the compiler time to optimise, as in any animation that has run for a while. */
  async warmUp(frames, milliseconds) {
    if (this.warm) return;
    this.warm = true;
    await this.ask('play', 2);
    await this.ask('spin', frames, milliseconds);
    await this.ask('checkPicture');
    await this.ask('play', 2);
  }

  /** Costs per drawn frame, at the browser's own pace. */
  async frames(count) {
    let seen;
    const busy = await this.busy(async () => (seen = await this.ask('play', count)));
    return { main: busy / count, script: seen.script / count, draws: seen.draws / count, interval: seen.time / count };
  }

  /** Kilobytes allocated per frame, whether or not they have been collected since. */
  async garbage(count) {
    await this.cdp.send('HeapProfiler.startSampling', {
      samplingInterval: 256,
      includeObjectsCollectedByMajorGC: true,
      includeObjectsCollectedByMinorGC: true,
    });
    const frames = await this.ask('spin', count, 500);
    const sites = allocations((await this.cdp.send('HeapProfiler.stopSampling')).profile.head, frames);
    this.profile?.addGarbage(sites);
    return sites.reduce((sum, [, bytes]) => sum + bytes, 0) / 1000;
  }

  /** Megabytes of script objects and array buffers that are still in use. */
  async heap() {
    await this.cdp.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await this.cdp.send('Runtime.getHeapUsage');
    return (usedSize + backingStorageSize) / 1e6;
  }

  close() {
    return this.context.close();
  }
}
