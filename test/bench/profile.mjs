// Sums CPU and allocation profiles by function.

const SHOWN = 22;

const nameOf = ({ functionName, url, lineNumber }) =>
  `${functionName || '(anonymous)'} ${url && `${url.split('/').at(-1)}:${lineNumber + 1}`}`;

/** Pairs of a function and its bytes per frame, without what the probe allocates and the built-ins that it calls. */
export function allocations({ callFrame, selfSize, children }, frames, caller = { url: '' }) {
  const site = callFrame.url ? callFrame : caller;
  const own = site.url.startsWith('http') && selfSize ? [[nameOf(site), selfSize / frames]] : [];
  return [...own, ...children.flatMap((child) => allocations(child, frames, site))];
}

const add = (totals, name, amount) => totals.set(name, (totals.get(name) ?? 0) + amount);

function top(heading, totals) {
  const sum = [...totals.values()].reduce((sum, amount) => sum + amount, 0);
  const lines = [...totals]
    .sort(([, a], [, b]) => b - a)
    .slice(0, SHOWN)
    .filter(([, amount]) => amount > sum / 200)
    .map(
      ([name, amount]) => `${amount.toFixed(1).padStart(9)} ${((amount / sum) * 100).toFixed().padStart(3)}%  ${name}`,
    );
  return sum ? [`${heading}, ${sum.toFixed()} in all`, ...lines] : [];
}

export class Profile {
  /** Lines to print first. */
  notes = [];
  #times = new Map();
  #garbage = new Map();

  constructor(title) {
    this.title = title;
  }

  async record(cdp, work) {
    await cdp.send('Profiler.enable');
    await cdp.send('Profiler.setSamplingInterval', { interval: 100 });
    await cdp.send('Profiler.start');
    const result = await work();
    const { nodes, samples, timeDeltas } = (await cdp.send('Profiler.stop')).profile;
    const names = new Map(nodes.map(({ id, callFrame }) => [id, nameOf(callFrame)]));
    samples.forEach((id, at) => add(this.#times, names.get(id), (timeDeltas[at + 1] ?? 0) / 1000));
    this.#times.delete('(idle) ');
    return result;
  }

  addGarbage(sites) {
    this.#garbage.clear();
    for (const [name, bytes] of sites) add(this.#garbage, name, bytes);
  }

  toString() {
    const tables = [...top('Self time in ms', this.#times), ...top('Bytes allocated per frame', this.#garbage)];
    return [`## ${this.title}`, ...this.notes, ...tables].join('\n');
  }
}
