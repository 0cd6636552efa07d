// One of WordPress's controls for each kind of attribute in the manifest.
import type { Entry } from '../../../docs/playground/markup/catalogue.ts';
import { blockEditor, h, ui, type View } from './wordpress.ts';

export type Attribute = Entry['attributes'][number] & { description?: string; default?: string; step?: number };

/** What the media library gives for a choice. */
export interface Chosen {
  id: number;
  filename: string;
}

export function libraryButton(label: string, onSelect: (chosen: Chosen) => void, allowedTypes?: string[]): View {
  const render = ({ open }: { open: () => void }) => h(ui.Button, { variant: 'secondary', onClick: open }, label);
  return h(blockEditor.MediaUploadCheck, null, h(blockEditor.MediaUpload, { onSelect, allowedTypes, render }));
}

interface Props {
  attribute: Attribute;
  value: string | null;
  /** `null` removes the attribute. */
  set(this: void, value: string | null): void;
  setFile(this: void, chosen: Chosen): void;
}

export function Control({ attribute, value, set, setFile }: Props): View {
  const { name, kind, min, max, step, choices = [], default: fallback } = attribute;
  const common = { label: name, help: attribute.description?.replaceAll('`', '') };
  const onChange = (given?: string | number) => set(given === undefined || given === '' ? null : String(given));
  const text = h(ui.TextControl, { ...common, value: value ?? '', placeholder: fallback, onChange });

  if (kind === 'boolean') {
    const checked = value !== null && value !== 'false';
    return h(ui.ToggleControl, { ...common, checked, onChange: (isOn: boolean) => set(isOn ? '' : null) });
  }
  if (kind === 'choice') {
    const options = [
      { value: '', label: fallback ? `Default (${fallback})` : 'Default' },
      ...choices.map((value) => ({ value, label: value })),
    ];
    return h(ui.SelectControl, { ...common, value: value ?? '', options, onChange });
  }
  if (kind === 'number' && min !== undefined && max !== undefined) {
    const shown = value ?? fallback;
    const range = { min, max, step: step ?? 'any', allowReset: true };
    return h(ui.RangeControl, {
      ...common,
      ...range,
      value: shown === undefined ? undefined : Number(shown),
      onChange,
    });
  }
  if (kind === 'url') return h('div', { style: { marginBottom: 24 } }, text, libraryButton('Choose a file', setFile));
  if (kind !== 'color') return text;

  // The text takes any CSS colour, of which the picker knows only some.
  const color = value ?? fallback;
  const picker = h(ui.Dropdown, {
    renderToggle: ({ onToggle }: { onToggle: () => void }) =>
      h(
        ui.Button,
        { label: `Pick ${name}`, onClick: onToggle, style: { marginTop: 20 } },
        h(ui.ColorIndicator, { colorValue: color }),
      ),
    renderContent: () => h(ui.ColorPicker, { color, onChange }),
  });
  return h('div', { style: { display: 'grid', gridTemplateColumns: '1fr auto', alignItems: 'start' } }, text, picker);
}
