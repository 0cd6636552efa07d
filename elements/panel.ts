// What <effect-controls> fetches: its panel, and the element for its rows.
import { define } from '../src/dom/registry.ts';
import { EffectControl } from './effect-control.ts';

export { Panel as default } from '../src/features/panel/panel.ts';

define(EffectControl);
