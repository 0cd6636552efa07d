// The line under the picture: what a click does now, or what can be done to the picked parts.
import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import { LABEL } from '../markup/catalogue.ts';
import { GHOST, HIDDEN, isIsolated, toggleIsolation, toggleOpacity } from '../tools/fading.ts';
import { containerOf, currentStep, stepsOf } from '../tools/steps.ts';
import { restyle, settersOf, styleValue } from '../tools/styles.ts';
import { framedParts, frameParts } from '../tools/view.ts';
import { assemblyMenu, turningView } from './assembly.ts';
import { choiceMenu } from './choices.ts';
import type { Screen } from './screen.ts';
import { iconButton } from './widgets.ts';

function pickedView(screen: Screen) {
  const { session, tools } = screen;
  const { picked, list } = tools;
  const model = tools.model!;
  const valueOf = (name: string) => styleValue(session, model, list, name);
  const paint = ({ target }: Event) => {
    restyle(session, tools.model!, list, ['color', (target as HTMLInputElement).value], 'color');
    tools.isSelectionUsed = true;
  };
  const toggle = (label: string, title: string, isOn: boolean, action: () => void) => {
    const press = () => {
      session.history.endGesture();
      action();
      tools.isSelectionUsed = true;
    };
    return html`<button class="pg-button" title=${title} aria-pressed=${isOn} @click=${press}>${label}</button>`;
  };
  const fade = (label: string, title: string, opacity: string) =>
    toggle(label, title, valueOf('opacity') === opacity, () => toggleOpacity(session, tools.model!, list, opacity));
  const isolate = () => toggleIsolation(session, () => tools.model!, list);
  const named = picked.filter((selector) => !selector.startsWith('!'));
  const name = named.length > 1 ? `${named.length} parts` : named[0].replaceAll('\\,', ',');
  const color = valueOf('color');
  const isFramed = framedParts(session) === list;

  return html`<b title=${list}>${name}</b>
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
          @input=${paint}
          @change=${() => session.history.endGesture()}
        />
      </label>
      ${fade('Ghost', 'Make them faint', GHOST)} ${fade('Hide', 'Do not draw them', HIDDEN)}
      ${toggle('Isolate', 'Ghost all the other parts', isIsolated(session, model, list), isolate)}
      ${toggle('Focus', 'Fit them in the picture', isFramed, () => frameParts(session, isFramed ? null : list))}
      ${choiceMenu(screen, name)} ${assemblyMenu(screen)}
    </div>
    ${iconButton('close', 'Pick nothing', () => tools.pick(undefined, []))}`;
}

function hintOf({ session, tools: { tool, measuring, picked } }: Screen): string {
  if (tool === 'Label') return 'Click a spot to pin a label there.';
  if (tool === 'Measure')
    return measuring.hasStart ? 'Now click the other end.' : 'Click two points to measure between them.';
  if (tool === 'Move')
    return picked.length ? 'Drag an arrow, or click another part.' : 'Click a part, then drag one of its arrows.';
  const turn = session.preview.scene?.cameraControls ? 'Drag to turn. ' : '';
  return `${turn}Click parts to colour, hide or assemble them.`;
}

function ghostHint({ session, tools: { model } }: Screen) {
  const hasGhosts =
    model && settersOf(session, model, '*', 'opacity').some(({ attributes }) => attributes.get('opacity') === GHOST);
  return hasGhosts ? html`<span class="pg-wide-only">Alt-click for a ghost in front.</span>` : nothing;
}

function stepView({ session, tools: { model } }: Screen) {
  const step = currentStep(session);
  if (!step) return nothing;
  if (model && containerOf(session, model) !== step)
    return html`<mark title="The steps are about another model, so a change to this one shows in all">All steps</mark>`;
  return html`<mark title="What you change now belongs to this step">Step ${stepsOf(session).indexOf(step) + 1}</mark>`;
}

export function contextView(screen: Screen) {
  const { tools } = screen;
  const { targeted, tool, picked, model } = tools;
  if (targeted) {
    const hint =
      targeted.tag === LABEL
        ? 'Click a spot to move this label there.'
        : html`Click parts to aim <code>${targeted.tag}</code> at them.`;
    return html`<p>${hint}</p>
      <button class="pg-button" @click=${() => tools.stopTargeting()}>Done</button>`;
  }
  if (tools.turning && picked.length && model) return turningView(screen);
  return html`${stepView(screen)}
  ${tool === 'Select' && picked.length && model ? pickedView(screen) : html`<p>${hintOf(screen)} ${ghostHint(screen)}</p>`}`;
}
