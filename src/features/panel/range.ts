import type { Binding } from './binding.ts';
import type { Measure } from './measures.ts';

export interface Range {
  min: number;
  max: number;
  step: number;
}

/** About as many steps as a slider has pixels. */
const STEPS = 200;
/** A declared maximum beyond this is a safety limit, and no use as a slider's end. */
const FAR = 1e6;

/** Rounds up to 1, 2, 5, 10, 20 and so on. A size that is up to 5% past one of these rounds down to it. */
function roundUp(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((digit) => size <= digit * power * 1.05) ?? 10);
}

const isUsable = (size?: number): size is number => size! > 0 && size! < Infinity;

/** Drops the floating-point error that adding up steps leaves. */
export const tidyNumber = (value: number): number => +value.toPrecision(12);

export const snap = (value: number, step: number, round = Math.round): number =>
  tidyNumber(round(tidyNumber(value / step)) * step);

/** The range from the content's measure, or else from the declaration, or else around the first value. */
function natural({ type }: Binding, { span, size, center }: Measure, axis: number, first: number[]): Range {
  if (type.axes) {
    const [, min, max, step] = type.axes[axis];
    return { min, max, step };
  }
  if (span && isUsable(span[1] - span[0])) {
    return { min: span[0], max: span[1], step: roundUp((span[1] - span[0]) / STEPS) };
  }
  const unit = isUsable(size) ? roundUp(size) : 1;
  const shift = center ? snap(center[axis], unit / 2) : 0;
  const largest = Math.max(...first.map(Math.abs));
  // An undeclared end is twice the first value, and at least 1 (10 for integers) unless the value is under 5% of that.
  const reach = largest && largest < 0.05 ? roundUp(largest * 2) : Math.max(largest * 2, type.step ? 10 : 1);
  const isPositive = first.length === 1 && first[0] > 0;
  const min = type.min === undefined ? (isPositive ? 0 : -reach) : type.min * unit + shift;
  const max = type.max! < FAR ? type.max! * unit + shift : reach;
  return { min, max, step: type.step ? type.step * unit : roundUp((max - min) / STEPS) };
}

/** The range of one of an attribute's sliders. `first` is the value that the row was made with. */
export function rangeOf(binding: Binding, measure: Measure, axis: number, first?: number[]): Range {
  const range = natural(binding, measure, axis, first ?? [0]);
  const start = first?.[axis] ?? measure.auto?.[axis];
  const reached = Number.isFinite(start) ? [start!] : [];
  const { options } = binding;
  const low = options.min ?? Math.min(range.min, ...reached);
  const high = options.max ?? Math.max(range.max, ...reached);
  // One end that the author gives may lie beyond the other.
  const width = high > low ? 0 : range.max - range.min;
  const [min, max] =
    (options.min ?? null) === null ? [Math.min(low, high - width), high] : [low, Math.max(high, low + width)];
  const isOwn = (options.min ?? options.max ?? null) !== null && binding.type.step !== 1;
  const step = options.step ?? (isOwn ? roundUp((max - min) / STEPS) : range.step);
  return {
    min: options.min ?? snap(min, step, Math.floor),
    max: options.max ?? snap(max, step, Math.ceil),
    step,
  };
}
