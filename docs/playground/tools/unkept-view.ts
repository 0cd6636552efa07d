// A look around must not replace a step's view. But it may have been meant to, so it is not dropped without a word.
import type { CameraView } from '../preview/elements.ts';
import type { Session } from '../session.ts';
import { currentStep, stepsOf } from './steps.ts';
import { isCameraMoved, keepView } from './view.ts';

export class UnkeptView {
  private last?: { step: Element; view: CameraView };

  constructor(private readonly session: Session) {}

  /** To be called before anything that may choose another step, which resets the camera. */
  remember(): void {
    const { session } = this;
    const step = isCameraMoved(session) && session.elementOf(currentStep(session));
    this.last = step ? { step, view: session.preview.scene!.getCameraView() } : undefined;
  }

  /** The view has been put to use, as in a new step. */
  forget(): void {
    this.last = undefined;
  }

  /** To be called once another step has been chosen. */
  offer(): void {
    const { session, last } = this;
    const number = stepsOf(session).findIndex((step) => session.elementOf(step) === last?.step) + 1;
    this.forget();
    if (!last || !number || isCameraMoved(session)) return;
    session.notices.tell(`Step ${number} still has its earlier view, not the one that you turned to.`, {
      [`Keep that view for step ${number}`]: () => {
        session.select(session.itemOf(last.step)!);
        return keepView(session, last.view);
      },
    });
  }
}
