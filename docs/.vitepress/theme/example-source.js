// Writes what a reader sets in an example's panels, or types in its GLSL, into its source. It is fetched at their first change.
import { setAttributes, setGlsl } from '../../playground/markup/edits.ts';
import { playgroundHash } from '../../playground/markup/link.ts';
import { readOutline } from '../../playground/markup/outline.ts';

const isCustom = (tag) => tag.includes('-');

/** The text node, and the place in it, that lie `offset` characters into `root`. */
function pointAt(root, offset) {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && offset > texts.currentNode.length) offset -= texts.currentNode.length;
  return [texts.currentNode, offset];
}

export class ExampleSource {
  /** The attributes that the reader has set, by item. */
  #changes = new Map();
  #shaders = new Map();

  /** `code` is the highlighted source of what runs in `stage`. */
  constructor(stage, code) {
    this.code = code;
    this.written = code.cloneNode(true);
    const { items } = readOutline(code.textContent, isCustom);
    const elements = [...stage.querySelectorAll('*')].filter(({ localName }) => isCustom(localName));
    this.items = new Map(elements.map((element, at) => [element, items[at]]));
  }

  /** Takes an `effect-change` or `effect-edit` event, and returns the hash of a playground link to the source as it now is. */
  follow({ element, attribute, value, glsl }) {
    const item = this.items.get(element);
    if (item && !attribute) this.#shaders.set(item, glsl);
    else if (item) this.#changes.set(item, { ...this.#changes.get(item), [attribute]: value });
    const source = this.written.textContent;
    const edit = [
      ...[...this.#changes].flatMap(([item, attributes]) => setAttributes(source, item, attributes)),
      ...[...this.#shaders].flatMap(([item, glsl]) => setGlsl(source, item, glsl) ?? []),
    ];

    const code = this.written.cloneNode(true);
    // From the end, so that each change leaves the places of the others as they were.
    for (const { from, to = from, insert = '' } of edit.sort((a, b) => a.from - b.from).reverse()) {
      const range = new Range();
      range.setStart(...pointAt(code, from));
      range.setEnd(...pointAt(code, to));
      if (range.toString() === insert) continue;
      range.deleteContents();
      const [, space, words] = /^(\s*)(.*)/s.exec(insert);
      if (words) range.insertNode(Object.assign(document.createElement('mark'), { textContent: words }));
      range.insertNode(new Text(space));
    }
    this.code.replaceChildren(...code.childNodes);
    return playgroundHash(this.code.textContent);
  }
}
