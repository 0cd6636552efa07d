import { html } from 'lit/html.js';

const paths = {
  up: 'M8 13V3M4 7l4-4 4 4',
  down: 'M8 3v10M4 9l4 4 4-4',
  in: 'M3 8h10M9 4l4 4-4 4',
  out: 'M13 8H3M7 4 3 8l4 4',
  remove: 'M3 4.5h10M6.5 4.5V3h3v1.5M4.5 4.5l.5 8.5h6l.5-8.5',
  close: 'M4 4l8 8M12 4l-8 8',
  open: 'M8 10V2.5M5 5.5l3-3 3 3M2.5 10v3h11v-3',
  folder: 'M2 3.5h4l1.5 2H14V13H2z',
  poster: 'M2 3h12v10H2zM2 11l4-4 3.5 3.5L11 9l3 3',
  link: 'M6 10l4-4M7 4.5l1-1a3.1 3.1 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.1 3.1 0 0 1 3.5 8l1-1',
  copy: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  download: 'M8 2.5V10M5 7l3 3 3-3M2.5 10v3h11v-3',
  undo: 'M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7',
  redo: 'M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9',
  Select: 'M3.5 2.5 13 7l-4.3 1.5L7 13z',
  Move: 'M8 2v12M2 8h12M6.3 3.7 8 2l1.7 1.7M6.3 12.3 8 14l1.7-1.7M3.7 6.3 2 8l1.7 1.7M12.3 6.3 14 8l-1.7 1.7',
  Label: 'M6 2.5h8v5H6zM8 7.5l-4 4M2 12.5a1.2 1.2 0 1 0 2.4 0 1.2 1.2 0 1 0-2.4 0',
  Measure: 'M2 4v8M14 4v8M4 8h8M5.5 6.5 4 8l1.5 1.5M10.5 6.5 12 8l-1.5 1.5',
  fold: 'M6 4l4 4-4 4',
};

export type IconName = keyof typeof paths;

export const icon = (name: IconName) =>
  html`<svg class="pg-icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${paths[name]} /></svg>`;
