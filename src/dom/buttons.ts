import type { LiveScene } from '../runtime/live-scene.ts';
import { BADGE } from './badge.ts';
import { addChild, setAttributes } from './children.ts';
import { addStyles } from './scene-styles.ts';

const STYLES =
  '#row{position:absolute;inset:auto 10px 10px auto;display:flex;gap:6px}' +
  `button{${BADGE}width:32px;height:32px;padding:7px;border-radius:50%;cursor:pointer;opacity:0;transition:opacity .15s}` +
  ':host(:hover) button,:host(:focus-within) button,button.on{opacity:1}' +
  '@media(hover:none){button{opacity:1}}@media print{#row{display:none}}' +
  'svg{display:block;width:16px;height:16px;fill:none;stroke:currentColor;stroke-width:1.8;stroke-linecap:round;stroke-linejoin:round}';

/** Adds a hidden button to the row in the scene's corner. Its icon is a path on a 16 × 16 grid. */
export function addButton(scene: LiveScene, name: string, onclick: () => void) {
  addStyles(scene, STYLES);
  const root = scene.host.element.shadowRoot!;
  const row = root.getElementById('row') ?? addChild(root, 'div', { id: 'row', part: 'controls' });
  const button = addChild(row, 'button', { part: `button ${name}`, hidden: true, onclick });
  const [svg, path] = ['svg', 'path'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  button.appendChild(svg).append(path);
  const setIcon = (title: string, icon: string) => {
    setAttributes(button, { title, 'aria-label': title });
    path.setAttribute('d', icon);
  };
  return { button, setIcon };
}
