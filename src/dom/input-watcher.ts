import { linkedElement, rootsAround } from './linked.ts';
import { watchProperty } from './property-watch.ts';

/** Whether a checkbox, radio or option is chosen. Nothing for any other element, unless it is a custom one with `checked`. */
export function isChosen(element: Element | null): boolean | undefined {
  if (element?.localName === 'option') return (element as HTMLOptionElement).selected;
  if (element?.matches('input:not([type=checkbox],[type=radio])')) return undefined;
  const checked = (element as HTMLInputElement | null)?.checked;
  return typeof checked === 'boolean' ? checked : undefined;
}

/** The attributes that decide which element an id names, which group it is in, and whether it starts out chosen. */
const OBSERVED = { subtree: true, childList: true, attributeFilter: ['id', 'name', 'type', 'checked', 'selected'] };

const isElement = ({ nodeType }: Node) => nodeType === Node.ELEMENT_NODE;
const matters = ({ attributeName, addedNodes, removedNodes }: MutationRecord) =>
  attributeName || [...addedNodes, ...removedNodes].some(isElement);

/** The properties whose setting may choose this element, or another in its place. */
function settersOf(element: Element): [Element, string][] {
  const select = element.localName === 'option' && element.closest('select');
  if (select) {
    const options = [...select.options].map((option): [Element, string] => [option, 'selected']);
    return [[select, 'value'], [select, 'selectedIndex'], ...options];
  }
  const { name } = element as HTMLInputElement;
  if (!name || !element.matches('[type=radio]')) return [[element, 'checked']];
  const group = (element.getRootNode() as Document).querySelectorAll(`input[name="${CSS.escape(name)}"]`);
  return [...group].map((radio) => [radio, 'checked']);
}

/** Follows the page's inputs of some ids, however they change: by the reader, a script, a form's reset, or Back. */
export class InputWatcher {
  private links: [from: Element, id: string][] = [];
  private states = '';
  private connection?: AbortController;
  private setters?: AbortController;

  /** `changed` is called when any has been chosen or cleared, or has come or gone. */
  constructor(
    private readonly scene: Element,
    private readonly changed: () => void,
  ) {}

  /** Each id is looked up from the element that names it. With none, it stops. */
  follow(links: [from: Element, id: string][]): void {
    this.links = links;
    if (links.length) this.connection ??= this.listen();
    else {
      this.connection?.abort();
      this.connection = undefined;
    }
    this.findInputs();
    this.states = this.read();
  }

  private get inputs(): (Element | null)[] {
    return this.links.map(([from, id]) => linkedElement(from, id));
  }

  private read(): string {
    return this.inputs.map(isChosen).join();
  }

  private findInputs(): void {
    this.setters?.abort();
    const { signal } = (this.setters = new AbortController());
    const groups = new Set<Element>();
    for (const input of this.inputs) {
      if (!input || groups.has(input) || isChosen(input) === undefined) continue;
      for (const [element, name] of settersOf(input)) {
        groups.add(element);
        watchProperty(element, name, this.check, signal);
      }
    }
  }

  private listen(): AbortController {
    const connection = new AbortController();
    const options = { signal: connection.signal, capture: true };
    const observer = new MutationObserver((records) => {
      if (!records.some(matters)) return;
      this.findInputs();
      this.check();
    });
    for (const root of rootsAround(this.scene)) {
      observer.observe(root, OBSERVED);
      root.addEventListener('change', this.check, options);
      root.addEventListener('reset', this.checkSoon, options);
    }
    const view = this.scene.ownerDocument.defaultView;
    for (const type of ['pageshow', 'popstate']) view?.addEventListener(type, this.checkSoon, options);
    connection.signal.addEventListener('abort', () => observer.disconnect());
    return connection;
  }

  private readonly check = (): void => {
    const before = this.states;
    this.states = this.read();
    if (this.states !== before) this.changed();
  };

  /** A form is reset, or restored, only after the event that tells of it: within the script that asked, or else the task. */
  private readonly checkSoon = (): void => {
    queueMicrotask(this.check);
    setTimeout(this.check);
  };
}
