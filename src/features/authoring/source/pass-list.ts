import {
  addChild,
  type Effect,
  findPass,
  type NodeElement,
  NORMAL_PASS,
  type Pass,
  passesOf,
  passName,
  setAsReader,
} from '../../../core/index.ts';
import { stateAsAttributes } from '../pass-state.ts';

const stateOf = (pass: Pass, { normalPass }: Effect) =>
  stateAsAttributes(pass === NORMAL_PASS ? normalPass || {} : pass);

/** An effect's passes in the order in which they run. Pressing one shows it alone, and pressing it again shows all. */
export class PassList {
  private readonly list: HTMLElement;
  private elements: NodeElement[] = [];
  private passes: Pass[] = [];
  /** Describes the buttons that are shown. */
  private layout = '';

  constructor(parent: ParentNode & Node) {
    this.list = addChild(parent, 'div', { id: 'passes', part: 'passes' }, { role: 'group', 'aria-label': 'Passes' });
  }

  /** It lists the first element's passes. */
  update(elements: NodeElement[]): void {
    const [element] = elements;
    const effect = element.node.effect!;
    this.elements = elements;
    this.passes = passesOf(effect);
    const rows = this.passes.map((pass) => ({ name: passName(pass), state: stateOf(pass, effect) }));
    const canChoose = rows.length > 1 && element.types.has('showPass');
    const layout = JSON.stringify([rows, canChoose]);
    if (layout !== this.layout) {
      this.layout = layout;
      this.list.replaceChildren();
      rows.forEach(({ name, state }, at) => this.addRow(at, name, state, canChoose));
    }
    this.list.querySelectorAll('button').forEach((button, at) => {
      button.setAttribute('aria-pressed', String(this.isAlone(at)));
    });
  }

  private isAlone(at: number): boolean {
    const wanted = this.elements[0].shown.showPass as string | null;
    return !!wanted && findPass(this.passes, wanted) === this.passes[at];
  }

  private addRow(at: number, name: string, state: string[], canChoose: boolean): void {
    const row = addChild(this.list, canChoose ? 'button' : 'div', { className: 'pass' });
    addChild(row, 'b', { textContent: `Pass ${at + 1}: ${name} ` });
    for (const attribute of state) addChild(row, 'code', { textContent: `${attribute} ` });
    if (!canChoose) return;
    row.title = 'Show this pass alone';
    row.addEventListener('click', () => {
      const value = this.isAlone(at) ? null : String(at + 1);
      for (const element of this.elements) setAsReader(element, 'show-pass', value, row);
    });
  }
}
