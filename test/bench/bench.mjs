// One row's run: opens its contenders, samples them in turn, and collects its lines.
import { Profile } from './profile.mjs';
import { Tab } from './tab.mjs';

/** Rejects if `promise` is not settled in time. */
export function within(seconds, promise) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`not done after ${seconds} s`)), seconds * 1000);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

export class Bench {
  lines = [];
  failures = [];
  profiles = [];
  /** Tabs and browsers. */
  #open = new Set();
  #closed = false;
  /** The contender whose turn it was when each was opened. */
  #owners = new WeakMap();
  #turn;

  constructor(lab) {
    const { runs, quick, profile } = lab.options;
    Object.assign(this, { lab, runs, quick, profiling: !!profile });
  }

  /** The amount of work, of which a quick run does a tenth. */
  size(count) {
    return this.quick ? Math.ceil(count / 10) : count;
  }

  /** Has something closed when the row ends, in time or not. Returns a function that closes it sooner. */
  async own(closable) {
    const close = async () => this.#open.delete(closable) && (await closable.close().catch(() => {}));
    this.#open.add(closable);
    this.#owners.set(closable, this.#turn);
    if (!this.#closed) return close;
    await close();
    throw new Error('The row has ended.');
  }

  profileOf(title) {
    let profile = this.profiles.find((profile) => profile.title === title);
    if (!profile) this.profiles.push((profile = new Profile(title)));
    return profile;
  }

  /** A contender is `[script in pages/, its function, that function's argument]`. */
  async tab([script, work, argument = {}], viewport) {
    const tab = await Tab.open(await this.lab.browser(), this.lab.probe, viewport);
    tab.release = await this.own(tab);
    if (this.profiling) tab.profile = this.profileOf(`${work} ${JSON.stringify(argument).slice(0, 150)}`);
    await tab.setUp(this.lab.plain.url, script, work, argument);
    return tab;
  }

  /**
   * Calls `sample(contender, name)` for each in turn, run after run. It returns an object of figures; the result has
   * for each figure every contender's samples. A contender that fails is reported and left out.
   */
  async alternate(contenders, sample, runs = this.runs) {
    const names = Object.keys(contenders);
    const left = new Set(names.filter((name) => contenders[name]));
    const figures = {};
    for (let run = 0; run < runs; run++) {
      for (const name of run % 2 ? [...left].reverse() : [...left]) {
        if (this.#closed) throw new Error('The row has ended.');
        this.#turn = name;
        try {
          // A contender that hangs leaves time for the others.
          const sampled = await within(Math.ceil(this.lab.options.timeout / 3), sample(contenders[name], name));
          for (const [figure, value] of Object.entries(sampled)) {
            (figures[figure] ??= Object.fromEntries(names.map((name) => [name, []])))[name].push(value);
          }
        } catch (error) {
          if (!this.#closed) this.failures.push(`${name}: ${error.message}`);
          left.delete(name);
          // What it left running would slow the others.
          for (const closable of this.#open) if (this.#owners.get(closable) === name) closable.close().catch(() => {});
        }
      }
    }
    return figures;
  }

  /** A profile is of our pages alone. */
  wanted(contenders) {
    const entries = Object.entries(contenders);
    return Object.fromEntries(entries.filter(([, page]) => page && (!this.profiling || page[0] === 'ours')));
  }

  /** Each contender keeps one tab, which stands still while the others are sampled. */
  async compare(contenders, sample, { viewport, runs } = {}) {
    const tabs = {};
    const inTab = async (contender, name) => {
      const tab = (tabs[name] ??= await this.tab(contender, viewport));
      await tab.page.bringToFront();
      return tab.checked(sample(tab));
    };
    const figures = await this.alternate(this.wanted(contenders), inTab, runs);
    for (const tab of Object.values(tabs)) await tab.release();
    return figures;
  }

  /** Each sample has a new tab. */
  compareFresh(contenders, sample, runs) {
    const inNewTab = async (contender) => {
      const tab = await this.tab(contender);
      return tab.checked(sample(tab)).finally(tab.release);
    };
    return this.alternate(this.wanted(contenders), inNewTab, runs);
  }

  line(label, unit, samples, ...targets) {
    if (samples && !this.#closed) this.lines.push({ label, unit, samples, targets });
  }

  async close() {
    this.#closed = true;
    if (this.failures.length) await this.lab.discardBrowser();
    await Promise.allSettled([...this.#open].map((closable) => closable.close()));
  }
}
