import type { Plugin } from '../../runtime/plugin.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';

/** Asks the GPU about all of a scene's labels at once: after a frame, one round at a time, and only so often. */
export class Rounds<Question extends object> implements Plugin {
  private readonly scene: LiveScene;
  private readonly answer: (scene: LiveScene, questions: Question[]) => Promise<void>;
  private readonly pause: number;
  private readonly due = new Set<Question>();
  private readonly answered = new WeakSet<Question>();
  private round: Question[] = [];
  private busy = false;
  private rested = 0;

  /** `pause` is the least time between rounds, in milliseconds. */
  constructor(scene: LiveScene, answer: Rounds<Question>['answer'], pause: number) {
    this.scene = scene;
    this.answer = answer;
    this.pause = pause;
  }

  /** In a scene that never stops, only the first answer to each question is waited for. */
  get waiting(): boolean {
    const { animated, clock } = this.scene;
    return [...this.due, ...this.round].some((each) => !this.answered.has(each) || !(animated && clock.running));
  }

  ask(question: Question): void {
    this.due.add(question);
    if (!this.busy) void this.work();
  }

  private async work(): Promise<void> {
    const { scene, due } = this;
    this.busy = true;
    while (due.size) {
      await new Promise((resume) => setTimeout(resume, this.rested - performance.now()));
      this.round = [...due];
      due.clear();
      await this.answer(scene, this.round).catch(reportError);
      for (const question of this.round.splice(0)) this.answered.add(question);
      this.rested = performance.now() + this.pause;
      scene.recheck();
    }
    this.busy = false;
  }
}
