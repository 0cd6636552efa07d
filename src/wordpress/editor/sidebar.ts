// The block's settings: the scene's elements, and the attributes of the one that is chosen.
import { attributeOf, catalogue, isEffect, SCENE, summaryOf } from '../../../docs/playground/markup/catalogue.ts';
import { type Attribute, type Chosen, Control } from './controls.ts';
import { addEffect, elementsIn, parse, readyEffects, removeEffect } from './markup.ts';
import { sceneIn } from './preview.ts';
import { h, ui, useState, type View } from './wordpress.ts';

/** Changes the markup's tree. `file` is a file that it now names. */
export type Edit = (change: (body: HTMLElement) => void, file?: Chosen) => void;

/** Most scenes need only these, so the scene's thirty others start folded away. */
const SCENE_FIRST = ['alt', 'camera-controls', 'auto-rotate', 'camera-orbit', 'shading', 'shadows', 'exposure'];

/** Its main attributes, and the rest. */
function attributesOf(element: Element): [Attribute[], Attribute[]] {
  const tag = element.localName;
  // The block makes the poster.
  const declared = catalogue.get(tag)!.attributes.filter(({ name }) => name !== 'poster');
  const own = declared.filter(({ inheritedFrom }) => !inheritedFrom);
  // Such as a shader's uniforms.
  const undeclared = [...element.attributes].filter(({ name }) => !attributeOf(tag, name));
  const main =
    tag === SCENE ? SCENE_FIRST.flatMap((name) => attributeOf(tag, name) ?? []) : own.length ? own : declared;
  return [
    [...main, ...undeclared.map(({ name }) => ({ name, kind: 'text' }))],
    declared.filter((it) => !main.includes(it)),
  ];
}

/** Five digits are finer than a pixel. */
const spell = (vector: number[]) => vector.map((value) => Number(value.toPrecision(5))).join(' ');

function labelOf(element: Element, all: Element[]): string {
  const depth = all.filter((other) => other !== element && other.contains(element)).length;
  const detail = element.getAttribute('src') ?? element.getAttribute('shape') ?? element.getAttribute('parts');
  return '\u2003'.repeat(depth) + element.localName + (detail ? `: ${detail}` : '');
}

export function Sidebar({ markup, edit, live }: { markup: string; edit: Edit; live?: HTMLElement }): View {
  const [wanted, choose] = useState(0);
  const all = elementsIn(parse(markup).body);
  const at = wanted < all.length ? wanted : 0;
  const element = all[at];
  if (!element) return null;
  const tag = element.localName;
  const change = (apply: (element: Element, body: Element) => void, file?: Chosen) =>
    edit((body) => apply(elementsIn(body)[at], body), file);

  const control = (attribute: Attribute) => {
    const { name } = attribute;
    return h(Control, {
      key: `${at} ${tag} ${name}`,
      attribute,
      value: element.getAttribute(name),
      set: (value: string | null) =>
        change((it) => (value === null ? it.removeAttribute(name) : it.setAttribute(name, value))),
      setFile: (file: Chosen) => change((it) => it.setAttribute(name, file.filename), file),
    });
  };
  const keepView = () => {
    const view = sceneIn(live)?.getCameraView();
    if (!view) return;
    change((scene) => {
      scene.removeAttribute('camera-position');
      scene.setAttribute('camera-orbit', spell(view.orbit));
      if (view.target) scene.setAttribute('camera-target', spell(view.target));
    });
  };
  const button = (label: string, onClick: () => void) =>
    h('p', null, h(ui.Button, { variant: 'secondary', onClick }, label));
  const [main, rest] = attributesOf(element);

  return [
    h(
      ui.PanelBody,
      { key: 'elements', title: 'Scene and effects' },
      h(ui.SelectControl, {
        label: 'Add an effect',
        value: '',
        options: [{ value: '', label: 'Choose…' }, ...readyEffects().map((value) => ({ value, label: value }))],
        onChange: (effect: string) =>
          change((it, body) => {
            const added = addEffect(it, effect);
            choose(elementsIn(body).indexOf(added));
          }),
      }),
      h(ui.SelectControl, {
        label: 'Element to set',
        help: summaryOf(tag),
        value: at,
        options: all.map((each, value) => ({ value, label: labelOf(each, all) })),
        onChange: (value: string) => choose(Number(value)),
      }),
      isEffect(tag) && button('Remove this effect', () => (change(removeEffect), choose(0))),
      tag === SCENE && button('Start from the preview’s view', keepView),
      main.map(control),
    ),
    rest.length > 0 &&
      h(ui.PanelBody, { key: 'more', title: 'More attributes', initialOpen: false }, rest.map(control)),
  ];
}
