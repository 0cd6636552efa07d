import { NumberController } from 'lil-gui';
import { clamp, parseNumber } from '../../core/index.ts';
import { accessor, onTyped, type Widget } from './field.ts';
import { measure, type Measure } from './measures.ts';
import { type Range, rangeOf, snap, tidyNumber } from './range.ts';

const ARROWS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

class Slider extends NumberController {
  declare range: Range;
  /** While the attribute is absent the thumb shows the value in force, and the field says "auto". */
  declare isAuto?: () => boolean;

  /** With this, lil-gui leaves the wheel and upward swipes to the page. */
  override get _hasScrollBar(): boolean {
    return true;
  }

  override updateDisplay(): this {
    const { $input, domElement } = this;
    const value = this.getValue() as number;
    const isAuto = !!this.isAuto?.();
    super.updateDisplay();
    if (!$input.matches(':focus')) $input.value = isAuto ? '' : String(+value.toPrecision(7));
    $input.setAttribute('aria-valuenow', String(value));
    domElement.classList.toggle('auto', isAuto);
    return this;
  }
}

/** A slider and a field for a number, or for each of a vector's. */
export const sliders: Widget = (row) => {
  const { binding } = row;
  const given = () => ((binding.value ?? null) === null ? undefined : ([binding.value].flat() as number[]));
  const first = given();
  let measured: Measure = {};
  /** Refused numbers, such as `0 0 0` for a direction. They stay on show, as the reader may be on the way to good ones. */
  let draft: { numbers: number[]; over: string } | undefined;

  const numberAt = (axis: number): number => {
    if (draft?.over !== String(binding.value)) draft = undefined;
    const set = (draft?.numbers ?? given())?.[axis];
    const { min, max, step } = controllers[axis]?.range ?? { min: 0, max: 0, step: 1 };
    const auto = measured.auto?.[axis];
    if (set !== undefined) return set;
    return Number.isFinite(auto) ? snap(auto!, step / 10) : min <= 0 && max >= 0 ? 0 : snap((min + max) / 2, step);
  };

  const write = (axis: number, text: string) => {
    // The camera may have moved since, and the other numbers must stay where they are now.
    if (!given()) measured = measure(binding, first?.[0]);
    const words = controllers.map((_, at) => (at === axis ? text : String(numberAt(at))));
    const isTaken = row.write(words.join(' '), controllers[axis].$input);
    const numbers = words.map(parseNumber) as number[];
    const isDraft = !isTaken && numbers.length > 1 && numbers.every(Number.isFinite);
    draft = isDraft ? { numbers, over: String(binding.value) } : undefined;
  };

  const step = (axis: number, event: KeyboardEvent) => {
    const { range, $input } = controllers[axis];
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const now = numberAt(axis);
    const size = range.step * (event.shiftKey ? 10 : 1);
    const next = range.min + snap(now + ARROWS[event.key] * size - range.min, range.step);
    // A typed number may lie beyond the slider's ends, and steps back from there.
    $input.value = format(clamp(next, Math.min(range.min, now), Math.max(range.max, now)));
    write(axis, $input.value);
  };

  const controllers: Slider[] = [];
  const size = binding.kind === 'vector' ? binding.type.size! : 1;
  for (let axis = 0; axis < size; axis++) {
    const value = accessor(
      () => numberAt(axis),
      (number) => write(axis, format(number)),
    );
    const slider = new Slider(row.gui, ...value, 0, 1, 1);
    const { $input } = slider;
    slider.isAuto = () => !draft && given()?.[axis] === undefined;
    $input.placeholder = 'auto';
    $input.setAttribute('role', 'spinbutton');
    $input.addEventListener('keydown', (event) => step(axis, event), true);
    $input.addEventListener('blur', () => (draft || row.clearRefusal(), slider.updateDisplay()));
    onTyped($input, row, 'input', (text) => write(axis, size > 1 ? text.replace(',', '.') : text));
    controllers.push(slider);
  }

  const fit = () => {
    // The range must not change during a drag.
    if (controllers.some(({ domElement }) => domElement.querySelector('.lil-active'))) return;
    measured = measure(binding, first?.[0]);
    controllers.forEach((slider, axis) => {
      const { min, max, step } = (slider.range = rangeOf(binding, measured, axis, first));
      slider.min(min).max(max).step(step);
      slider.$input.setAttribute('aria-valuemin', String(min));
      slider.$input.setAttribute('aria-valuemax', String(max));
    });
  };
  fit();
  return { controllers, fit, forget: () => (draft = undefined) };
};

const format = (value: number) => String(tidyNumber(+value.toFixed(12)));
