// lil-gui's controllers for each kind of attribute. The element holds the value; they only show and write it.
import { BooleanController, ColorController, OptionController, StringController } from 'lil-gui';
import { type AttributeType, clamp, droppedName, type Rgba } from '../../core/index.ts';
import { accessor, onTyped, type Widget } from './field.ts';
import { sliders } from './sliders.ts';

const NONE = '—';

const hexOf = (channels: number[]) =>
  channels.map((value) => (0x100 + Math.round(clamp(value, 0, 1) * 255)).toString(16).slice(1)).join('');

const color: Widget = (row) => {
  const { binding } = row;
  const rgba = () => (binding.element.shown[binding.name] as Rgba | null) || [1, 1, 1, 1];
  // The browser's picker has no alpha, so the colour keeps its own.
  const value = accessor(
    () => `#${hexOf(rgba().slice(0, 3))}`,
    (hex) => row.write(rgba()[3] < 1 ? hex + hexOf(rgba().slice(3)) : hex),
  );
  const controller = new ColorController(row.gui, ...value, 1);
  const { $input, $text } = controller;
  $input.tabIndex = 0;
  $text.placeholder = 'auto';
  controller.updateDisplay = () => {
    // Writing to it would close the picker in some browsers, or fight the reader there.
    if ($input.value !== controller.getValue()) $input.value = controller.getValue();
    if (!$text.matches(':focus')) $text.value = [binding.value].flat().join(' ');
    return controller;
  };
  onTyped($text, row, 'input', (text) => row.write(text, $text));
  $text.addEventListener('blur', () => row.clearRefusal());
  return { controllers: [controller] };
};

const boolean: Widget = (row) => {
  const { binding } = row;
  const value = accessor(
    () => binding.value,
    (on) => row.write(on ? '' : binding.type.fallback ? 'false' : null),
  );
  return { controllers: [new BooleanController(row.gui, ...value)] };
};

const choice: Widget = (row) => {
  const { binding } = row;
  const choices = binding.choices!;
  // An empty `animation` means the first clip.
  const value = accessor(
    () => (binding.value === '' ? choices[0] : ((binding.value as string | null) ?? NONE)),
    (chosen) => row.write(choices.includes(chosen) ? chosen : null),
  );
  const options = binding.type.fallback === null ? [NONE, ...choices] : choices;
  return { controllers: [new OptionController(row.gui, ...value, options)] };
};

const text: Widget = (row) => {
  const { binding } = row;
  const shown = () => {
    const value = (binding.value as string | null) ?? '';
    return (binding.type.kind === 'url' && droppedName(value)) || value;
  };
  const controller = new StringController(row.gui, ...accessor(shown, () => {}));
  const { $input } = controller;
  controller.updateDisplay = () => {
    // Half-typed text stays until the value itself changes.
    if ($input.defaultValue !== shown()) $input.value = $input.defaultValue = shown();
    return controller;
  };
  // Half a file's or a part's name would only bring errors, so text waits for Enter.
  onTyped($input, row, 'change', (typed) => row.write(typed, $input));
  return { controllers: [controller] };
};

const widgets: Partial<Record<AttributeType['kind'], Widget>> = { number: sliders, vector: sliders, color, boolean };

export const addWidget: Widget = (row) => (row.binding.choices ? choice : (widgets[row.binding.kind] ?? text))(row);
