import { addChild, quantityOf, type Row } from '../../core/index.ts';
import { Pictures } from './pictures.ts';

/** Each heading is a slot of this name, for pages in other languages. */
const HEADINGS = { number: 'No.', picture: 'Picture', name: 'Part', quantity: 'Qty' };
/** A long list gets this many rows at once, which fill any screen, and then this many in each task. */
const FIRST_ROWS = 60;
const FURTHER_ROWS = 400;
/** Paper gets pictures for this many rows, which is some thirty pages. More would keep the print dialog waiting. */
const MOST_PRINTED = 500;

function createLine(): HTMLTableRowElement {
  const line = Object.assign(document.createElement('tr'), { part: 'row', tabIndex: -1 });
  addChild(addChild(line, 'td'), 'span', { part: 'number' });
  addChild(addChild(line, 'td'), 'span', { part: 'picture' });
  addChild(line, 'th', { part: 'name', scope: 'row', dir: 'auto' });
  addChild(line, 'td', { part: 'quantity' });
  return line;
}

function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A name such as `DC11_A01_CASE_COVER` may break after an underscore. */
function writeName(cell: Element, name: string): void {
  if (cell.textContent === name) return;
  cell.replaceChildren(
    ...name.split(/(?<=_)/).flatMap((word, at) => (at ? [document.createElement('wbr'), word] : word)),
  );
}

/** The `<table>`. Its lines are reused in place, so the keyboard keeps its row when the scene is built again. */
export class Table {
  readonly element: HTMLTableElement;
  readonly body: HTMLTableSectionElement;
  readonly lines: HTMLTableRowElement[] = [];
  rows: Row[] = [];
  readonly pictures = new Pictures(
    () => this.lines.flatMap((line, at) => (this.nearScreen.has(line) && this.rows[at]) || []),
    () => this.showPictures(),
  );
  private readonly template = createLine();
  private readonly nearScreen = new Set<Element>();
  private readonly watcher = new IntersectionObserver((entries) => this.scrolled(entries), { rootMargin: '50%' });
  private timer?: ReturnType<typeof setTimeout>;
  private lit?: HTMLElement;

  constructor(root: ShadowRoot) {
    this.element = addChild(root, 'table', { part: 'table', hidden: true });
    addChild(addChild(this.element, 'caption', { part: 'caption' }), 'slot', {}).append(
      Object.assign(document.createElement('span'), { className: 'unseen', textContent: 'Parts' }),
    );
    const head = addChild(addChild(this.element, 'thead'), 'tr');
    for (const [name, textContent] of Object.entries(HEADINGS))
      addChild(addChild(head, 'th', { part: 'heading', scope: 'col' }), 'slot', { name, textContent });
    this.body = addChild(this.element, 'tbody');
  }

  show(rows: Row[]): void {
    this.rows = rows;
    this.element.hidden = !rows.length;
    for (const line of this.lines.splice(rows.length)) {
      this.watcher.unobserve(line);
      this.nearScreen.delete(line);
      line.remove();
    }
    this.lines.forEach((line, at) => this.fill(line, rows[at]));
    this.grow(FIRST_ROWS);
    if (this.lines.length && !this.lines.some(({ tabIndex }) => !tabIndex)) this.lines[0].tabIndex = 0;
    void this.pictures.catchUp();
  }

  /** The row that an element of the table is in. */
  rowAt(target: EventTarget | null): Row | undefined {
    const line = (target as Element | null)?.closest?.<HTMLTableRowElement>('tbody tr');
    return line ? this.rows[line.sectionRowIndex] : undefined;
  }

  lineOf(number?: number): HTMLElement | undefined {
    return this.lines[this.rows.findIndex((row) => row.number === number)];
  }

  light(number?: number): void {
    const line = this.lineOf(number);
    if (line === this.lit) return;
    for (const each of [this.lit, line]) {
      each?.toggleAttribute('data-active', each === line);
      each?.part.toggle('active', each === line);
    }
    this.lit = line;
  }

  completeForPrint(): void {
    this.grow(Infinity);
    this.pictures.makeNow(this.rows.slice(0, MOST_PRINTED));
  }

  private grow(count: number): void {
    const { lines, rows } = this;
    clearTimeout(this.timer);
    for (const row of rows.slice(lines.length, lines.length + count)) {
      const line = this.template.cloneNode(true) as HTMLTableRowElement;
      this.fill(line, row);
      lines.push(this.body.appendChild(line));
      this.watcher.observe(line);
    }
    if (lines.length < rows.length) this.timer = setTimeout(() => this.grow(FURTHER_ROWS));
  }

  private fill(line: HTMLTableRowElement, row: Row): void {
    const [number, , name, quantity] = line.children;
    write(number.firstElementChild!, `${row.number}`);
    writeName(name, row.name);
    write(quantity, `${quantityOf(row)}`);
    this.showPicture(line, row);
  }

  private showPicture(line: HTMLElement, row: Row): void {
    const frame = line.children[1].firstElementChild!;
    const picture = this.pictures.get(row) ?? null;
    if (frame.firstChild !== picture) frame.replaceChildren(...(picture ? [picture] : []));
  }

  private showPictures(): void {
    this.lines.forEach((line, at) => this.showPicture(line, this.rows[at]));
  }

  private scrolled(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) this.nearScreen[isIntersecting ? 'add' : 'delete'](target);
    void this.pictures.catchUp();
  }
}
