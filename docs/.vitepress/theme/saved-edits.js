// Keeps what a reader has done to an example for as long as the tab lives, so that Back and Reload bring it back.
import { isChangedByReader, setAsReader } from '../../../src/dom/reader-changes.ts';

/** The number is the version of what is stored. */
const PREFIX = 'effect-scene-example:1:';

export class SavedEdits {
  /** For each `<effect-source>`, the last text that worked. */
  #working = new Map();
  /** Until it is restored, what is stored is newer than what is on the page. */
  #isRestoring = false;

  /** `id` tells this example, as it is now written, from any other. */
  constructor(stage, id) {
    this.key = PREFIX + id;
    this.elements = [...stage.querySelectorAll('*')].filter(({ localName }) => localName.includes('-'));
    stage.addEventListener('effect-edit', ({ target, glsl }) => this.#working.set(target, glsl));
  }

  save() {
    if (this.#isRestoring) return;
    const attributes = this.elements.flatMap((element, at) =>
      [...(element.readerChanges?.keys() ?? [])]
        .filter((attribute) => isChangedByReader(element, attribute))
        .map((attribute) => ({ at, attribute, text: element.getAttribute(attribute) })),
    );
    // The text that worked comes first, so that it stays in the picture if the latest has a mistake.
    const shaders = this.elements.flatMap((element, at) =>
      typeof element.editedText === 'string'
        ? { at, texts: [this.#working.get(element) ?? null, element.editedText] }
        : [],
    );
    try {
      if (attributes.length || shaders.length)
        sessionStorage.setItem(this.key, JSON.stringify({ attributes, shaders }));
      else sessionStorage.removeItem(this.key);
    } catch {
      // A browser may refuse storage, and the example works without it.
    }
  }

  async restore() {
    let saved;
    try {
      saved = JSON.parse(sessionStorage.getItem(this.key));
    } catch {
      // As above.
    }
    if (!saved) return;
    const { elements } = this;
    this.#isRestoring = true;
    await customElements.whenDefined('effect-scene');
    // Only a scene that has loaded can tell whether a shader compiles.
    for (const scene of elements.filter(({ localName }) => localName === 'effect-scene')) {
      scene.loading = 'eager';
      await scene.settled();
    }
    for (const { at, texts } of saved.shaders) {
      for (const text of texts) {
        elements[at].editedText = text;
        await elements[at].updateComplete;
      }
    }
    for (const { at, attribute, text } of saved.attributes) setAsReader(elements[at], attribute, text, elements[at]);
    this.#isRestoring = false;
  }
}
