// The line under the picture: what a click does now, or what can be done to the picked parts.
import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { LABEL } from '../markup/catalogue.ts';
import { listOf } from '../markup/part-lists.ts';
import { GHOST, restyle, styleValue } from '../tools/styles.ts';
import { currentStep, framedParts, frameParts, holderOf, stepsOf } from '../tools/view.ts';
import type { Screen } from './screen.ts';
import { iconButton } from './widgets.ts';

function pickedView({ session, tools }: Screen) {
  const { picked, list } = tools;
  const valueOf = (parts: string, name: string) => styleValue(session, tools.model!, parts, name);
  const set = (parts: string, name: string, value: string | null) => {
    restyle(session, tools.model!, parts, [name, value], name);
    tools.isSpent = true;
  };
  const toggle = (label: string, title: string, isOn: boolean, action: () => void) =>
    html`<button class="pg-button" title=${title} aria-pressed=${isOn} @click=${action}>${label}</button>`;
  const fade = (label: string, title: string, parts: string, opacity: string) => {
    const isOn = valueOf(parts, 'opacity') === opacity;
    return toggle(label, title, isOn, () => {
      session.history.endGesture();
      // What is isolated must show, though something else was isolated before.
      if (!isOn && parts !== list) set(list, 'opacity', null);
      set(parts, 'opacity', isOn ? null : opacity);
    });
  };
  const named = picked.filter((selector) => !selector.startsWith('!'));
  const color = valueOf(list, 'color');
  const isFramed = framedParts(session) === list;
  const frame = () => {
    frameParts(session, isFramed ? null : list);
    tools.isSpent = true;
  };

  return html`<b title=${list}>${named.length > 1 ? `${named.length} parts` : named[0].replaceAll('\\,', ',')}</b>
    <div role="group" aria-label="Change the picked parts">
      <label
        class="pg-button pg-color"
        title="Colour"
        style=${color && CSS.supports('color', color) ? `--color: ${color}` : ''}
      >
        <span>Colour</span>
        <input
          type="color"
          aria-label="Colour"
          .value=${live(color?.match(/^#[\da-f]{6}$/)?.[0] ?? '#808080')}
          @input=${({ target }: Event) => set(list, 'color', (target as HTMLInputElement).value)}
        />
      </label>
      ${fade('Ghost', 'Make them faint', list, GHOST)} ${fade('Hide', 'Do not draw them', list, '0')}
      ${fade('Isolate', 'Ghost all the other parts', listOf(named.map((selector) => `!${selector}`)), GHOST)}
      ${toggle('Focus', 'Fit them in the picture', isFramed, frame)}
    </div>
    ${iconButton('close', 'Pick nothing', () => tools.pick(undefined, []))}`;
}

function hintOf({ session, tools: { tool, start, picked } }: Screen): string {
  if (tool === 'Label') return 'Click a spot to pin a label there.';
  if (tool === 'Measure') return start ? 'Now click the other end.' : 'Click two points to measure between them.';
  if (tool === 'Move')
    return picked.length ? 'Drag an arrow, or click another part.' : 'Click a part, then drag one of its arrows.';
  const turn = session.preview.scene?.cameraControls ? 'Drag to turn. ' : '';
  return `${turn}Click parts to colour, ghost or hide them.`;
}

function stepView({ session, tools: { model } }: Screen) {
  const step = currentStep(session);
  if (!step) return nothing;
  if (model && holderOf(session, model) !== step)
    return html`<mark title="The steps are about another model, so a change to this one shows in all">All steps</mark>`;
  return html`<mark title="What you change now belongs to this step">Step ${stepsOf(session).indexOf(step) + 1}</mark>`;
}

export function contextView(screen: Screen) {
  const { tools } = screen;
  const { aimed, tool, picked, model } = tools;
  if (aimed) {
    const hint =
      aimed.tag === LABEL
        ? 'Click a spot to move this label there.'
        : html`Click parts to aim <code>${aimed.tag}</code> at them.`;
    return html`<p>${hint}</p>
      <button class="pg-button" @click=${() => tools.stopAiming()}>Done</button>`;
  }
  return html`${stepView(screen)}
  ${tool === 'Select' && picked.length && model ? pickedView(screen) : html`<p>${hintOf(screen)}</p>`}`;
}
