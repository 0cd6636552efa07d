// A line is `{ label, unit, samples, targets }`. `samples` has a list for each contender, ours first.
// A target is `{ atMost }`, `{ peer, ahead }` or `{ peer, within }`.

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const figure = (value) =>
  Number.isFinite(value) ? (value >= 100 ? Math.round(value) : +value.toPrecision(3)).toLocaleString('en') : '–';

export function judge({ targets = [], ...line }) {
  const medians = Object.fromEntries(Object.entries(line.samples).map(([name, list]) => [name, median(list)]));
  const [ours] = Object.values(medians);
  const verdict = ({ atMost, peer, ahead, within }) => {
    if (!peer) return { text: `≤ ${atMost}`, limit: atMost };
    if (within) return { text: `within ${within}× of ${peer}`, limit: medians[peer] * within };
    return { text: `${ahead}× ${peer}`, limit: medians[peer] / ahead };
  };
  // A contender that failed leaves its target neither met nor missed.
  const judged = targets.map(verdict).filter(({ limit }) => !Number.isNaN(limit - ours));
  return { ...line, medians, targets: judged.map(({ text, limit }) => ({ text, met: ours <= limit })) };
}

export const tableHead = '| row | work | effect-scene | others (ratio) | target |\n| --- | --- | ---: | --- | --- |';

export function tableLine(row, { label, unit, medians, targets, failure }) {
  if (failure) return `| ${row} | **failed**: ${failure.split('\n')[0].replaceAll('|', '\\|')} | | | |`;
  const [[, ours], ...others] = Object.entries(medians);
  const ratio = (value) => (ours > 0 ? ` (${figure(value / ours)}×)` : '');
  const cells = [
    row,
    label,
    `${figure(ours)} ${unit}`.trim(),
    others.flatMap(([name, value]) => (Number.isNaN(value) ? [] : `${name} ${figure(value)}${ratio(value)}`)),
    targets.map(({ text, met }) => `${text}: ${met ? 'met' : '**missed**'}`),
  ];
  return `| ${cells.map((cell) => [cell].flat().join('; ')).join(' | ')} |`;
}
