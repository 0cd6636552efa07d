import {
  addChild,
  addStyles,
  groupBy,
  Inventory,
  type LiveScene,
  type Plugin,
  quantityOf,
  type Row,
  rowsOfStep,
} from '../../core/index.ts';

/** A parts list of the page, whose numbers the figures share. */
export interface NumberedList {
  readonly scope?: object;
  readonly all: Row[];
  /** Whether it shows only the current step's parts. */
  readonly followsSteps: boolean;
  /** The booklet has every step's parts, which makes a list of one step's redundant. */
  printedInBooklet(): void;
}

const STYLES = `
[part=parts] { display: flex; flex-wrap: wrap; gap: 1.5mm 7mm; margin: 2mm 0 0; padding: 0; list-style: none; font: 10pt/1.7 system-ui, sans-serif }
[part=parts] span { display: inline-block; box-sizing: border-box; min-width: 1.85em; padding: 0 0.3em; border: 0.75pt solid; border-radius: 1em; font-weight: 600; text-align: center }`;

/** Says under each figure of a booklet what its step adds or removes. */
export class StepParts implements Plugin {
  readonly lists = new Set<NumberedList>();
  /** For a page that has no list, and so no numbers. */
  private readonly inventory = new Inventory();

  constructor(private readonly scene: LiveScene) {}

  figureNote(): HTMLElement | undefined {
    const { scene } = this;
    const lists = [...groupBy(this.lists, ({ scope }) => scope).values()].map(
      (ofModel) => ofModel.find(({ followsSteps }) => followsSteps) ?? ofModel[0],
    );
    for (const list of this.lists) list.printedInBooklet();
    const all = lists.length ? lists.flatMap((list) => list.all) : this.inventory.rowsOf(scene, {});
    const rows = rowsOfStep(scene, all);
    if (!rows.length) return undefined;
    addStyles(scene, STYLES);
    const note = Object.assign(document.createElement('ul'), { part: 'parts' });
    for (const row of rows) {
      const entry = addChild(note, 'li');
      if (lists.length) addChild(entry, 'span', { textContent: `${row.number}` }).after(' ');
      addChild(entry, 'bdi', { textContent: row.name }).after('\u00a0');
      addChild(entry, 'b', { textContent: `×\u00a0${quantityOf(row)}` });
    }
    return note;
  }
}
