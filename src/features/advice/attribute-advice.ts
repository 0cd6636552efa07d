import { adviceOn } from '../../dom/advice/advice-on.ts';
import { findCutValues, restoreCase } from '../../dom/advice/cut-values.ts';
import type { AttributeElement } from '../../dom/attribute-element.ts';
import { Diagnostics } from '../../dom/diagnostics.ts';
import type { Model } from '../../model/model.ts';
import type { Plugin } from '../../runtime/plugin.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { idOf } from '../../util/cached.ts';

/** Warns of attributes that mean nothing, offers what may have been meant, and joins values that HTML has cut. */
export default class AttributeAdvice implements Plugin {
  /** One slip in a template that makes a thousand elements is told once. */
  private readonly told = new Set<string>();
  /** What each cut attribute has been joined to. Once the page has set another value, that stands. */
  private readonly joined = new WeakMap<Attr, unknown>();
  /** The scene's elements that have one. A scene that gets no frames must not keep those that have gone. */
  private cut: WeakRef<AttributeElement>[] = [];
  /** Tells apart the models that their names were last looked up in. */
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
      if (this.told.size < this.told.add(element.localName + advice).size) element.warn(advice);
    }
  }

  private join(element: AttributeElement, models: Model[]): void {
    for (const { attribute, whole } of findCutValues(element)) {
      const [name, type] = element.findType(attribute.name) ?? [];
      const read = () => String(element.readValue(name!));
      if (!name || !whole || (this.joined.get(attribute) ?? read()) !== read()) continue;
      const hasNames = type!.kind === 'names' || name === 'animation' || name === 'variant';
      element['writeValue'](name, hasNames ? restoreCase(whole, models) : whole);
      this.joined.set(attribute, read());
    }
  }
}
