// The picture, with the tools above it and the warnings below.
import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import type { Session } from '../session.ts';
import { TOOLS } from '../tools/tools.ts';
import { currentStep } from '../tools/steps.ts';
import { isCameraMoved, keepView } from '../tools/view.ts';
import { contextView } from './context.ts';
import { icon } from './icons.ts';
import type { Screen } from './screen.ts';
import { iconButton } from './widgets.ts';

/** The first is a scene's own. */
const SHAPES = ['4 / 3', '16 / 9', '2 / 1', '1 / 1', '3 / 4'];

/** The shape of the frame that is published. */
export function shapeView(session: Session) {
  const { scene } = session.preview;
  const style = session.outline.items[session.preview.elements.indexOf(scene!)]?.attributes.get('style') ?? '';
  const declaration = /(?:^|;)\s*aspect-ratio\s*:\s*([^;]*)/;
  const shape = declaration.exec(style)?.[1].trim() ?? SHAPES[0];
  const choose = ({ target }: Event) => {
    const { value } = target as HTMLSelectElement;
    const rest = style.replace(declaration, '').replace(/^[;\s]+|[;\s]+$/g, '');
    const declarations = [rest, value !== SHAPES[0] && `aspect-ratio: ${value}`].filter(Boolean);
    session.setAttributes(scene, { style: declarations.join('; ') || null });
  };
  return html`<label class="pg-shape">
    Frame
    <select class="pg-button" @change=${choose}>
      ${[...new Set([...SHAPES, shape])].map(
        (each) => html`<option value=${each} .selected=${live(each === shape)}>${each.replace(/ ?\/ ?/, ':')}</option>`,
      )}
    </select>
  </label>`;
}

export function stageView(screen: Screen) {
  const { session, tools } = screen;
  const { preview, history, isIncomplete } = session;
  const { frame } = preview;
  const hosts = [...frame.blocked].map((origin) => new URL(origin).host).join(', ');
  const allow = () => (frame.allowBlocked(), session.changed());
  const undoOrRedo = (by: -1 | 1) => (history.canMove(by) ? () => session.undoOrRedo(by) : undefined);
  const keep = () => {
    void keepView(session);
    session.notices.tell(
      currentStep(session) ? 'This step now has this view.' : 'The scene now starts from this view.',
    );
  };

  return html`<div class="pg-tools">
      <div class="pg-choice" role="group" aria-label="What a click in the picture does" ?inert=${isIncomplete}>
        ${TOOLS.map(
          (tool) =>
            html`<button aria-pressed=${tool === tools.tool} @click=${() => tools.use(tool)}>
              ${icon(tool)}${tool}
            </button>`,
        )}
      </div>
      ${shapeView(session)} ${iconButton('undo', 'Undo', undoOrRedo(-1))} ${iconButton('redo', 'Redo', undoOrRedo(1))}
    </div>
    <div class="pg-picture">
      ${frame.element}
      ${!isIncomplete && isCameraMoved(session) ? html`<button class="pg-button pg-primary pg-keep" @click=${keep}>Keep this view</button>` : nothing}
    </div>
    <div class="pg-context" ?inert=${isIncomplete}>${contextView(screen)}</div>
    <div role="status">
      ${
        hosts
          ? html`<p class="pg-consent">
              <span>This HTML wants files from <b>${hosts}</b>, which would see your address.</span>
              <button class="pg-button pg-primary" @click=${allow}>Load them</button>
            </p>`
          : nothing
      }
    </div>
    <ul class="pg-problems" aria-label="Warnings and errors" aria-live="polite">
      ${session.problems.map(({ isError, text }) => html`<li class=${isError ? 'pg-error' : ''}>${text}</li>`)}
    </ul>`;
}
