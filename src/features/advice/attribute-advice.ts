import {
  adviceOn,
  type AttributeElement,
  Diagnostics,
  findCutValues,
  idOf,
  type LiveScene,
  type Model,
  type Plugin,
  restoreCase,
} from '../../core/index.ts';

/** Warns of attributes that mean nothing, offers what may have been meant, and rejoins values that curly quotes have split. */
export default class AttributeAdvice implements Plugin {
  /** A mistake in a template that makes a thousand elements is reported once. */
  private readonly reported = new Set<string>();
  /** The rejoined value of each split attribute. Once the page sets another value, it is left alone. */
  private readonly joined = new WeakMap<Attr, unknown>();
  /** The elements that have a split attribute. Weak, since a scene that gets no frames never updates the list. */
  private cut: WeakRef<AttributeElement>[] = [];
  /** Identifies the models in which the names in those values were last looked up. */
  private modelsKey?: string;

  constructor(private readonly scene: LiveScene) {
    this.update();
  }

  update(): void {
    const misspelled = this.scene.plugins.use(Diagnostics).takeMisspelled();
    if (!misspelled.length && !this.cut.length) return;
    if (misspelled.length) {
      this.cut = misspelled.filter((element) => findCutValues(element).length).map((element) => new WeakRef(element));
      this.modelsKey = undefined;
      for (const element of misspelled) this.advise(element);
    }
    const models = this.scene.nodes.flatMap(({ files }) => files.src?.value ?? []);
    const modelsKey = models.map(idOf).join();
    if (modelsKey === this.modelsKey) return;
    this.modelsKey = modelsKey;
    for (const element of this.cut.flatMap((held) => held.deref() ?? [])) this.join(element, models);
  }

  private advise(element: AttributeElement): void {
    for (const advice of adviceOn(element)) {
      if (!this.reported.has(element.localName + advice)) element.warn(advice);
      this.reported.add(element.localName + advice);
    }
  }

  private join(element: AttributeElement, models: Model[]): void {
    for (const { attribute, whole } of findCutValues(element)) {
      const [name, type] = element.findType(attribute.name) ?? [];
      const read = () => String(element.readValue(name!));
      if (!name || !whole || (this.joined.get(attribute) ?? read()) !== read()) continue;
      const hasNames = type!.kind === 'names' || name === 'animation' || name === 'variant';
      element.writeValue(name, hasNames ? restoreCase(whole, models) : whole);
      this.joined.set(attribute, read());
    }
  }
}
