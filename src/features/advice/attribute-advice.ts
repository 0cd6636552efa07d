import type { AttributeElement } from '../../dom/attribute-element.ts';
import type { FeatureContext } from '../../dom/feature-loader.ts';
import { strayAttributes } from '../../dom/stray-attributes.ts';
import type { Model } from '../../model/model.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { idOf } from '../../util/cached.ts';
import { type CutValue, findCutValues, restoreCase } from './cut-values.ts';
import { nearestAttribute } from './nearest-attribute.ts';

/** Global and frameworks' attributes that `strayAttributes` lets through, since they are too rare to cost every page their bytes. */
const GLOBAL =
  /^(auto(capitalize|correct|focus)|accesskey|contenteditable|enterkeyhint|exportparts|inputmode|is|key|popover|ref|spellcheck|writingsuggestions|xmlns)$|^(js|ng-|phx-)/;
/** A prefix as short as this is likely a framework's. */
const PREFIXED = /^\w\w?-/;

/** For what other viewers call by another name, or what belongs to another of our elements. */
const HINTS = new Map([
  ['parts', 'To leave parts out, use "hide-parts". To give some an effect, put "parts" on that effect.'],
  ['src', 'Put it on an <effect-mesh> inside the scene.'],
  ['autoplay', 'To play a clip, give the model "animation".'],
]);

const adviceOnCut = ({ attribute: { name, value }, whole }: CutValue) =>
  `${name}=${value} is cut short, since its quotes are curly.${whole ? ` It is read as ${whole}.` : ''} Write straight ones.`;

function adviceOn(element: AttributeElement): string[] {
  const cuts = findCutValues(element);
  const isWord = (name: string) => cuts.length && !element.getAttribute(name);
  const strays = strayAttributes(element).filter((name) => !GLOBAL.test(name) && !isWord(name));
  const known = [...element.types.values()].map(({ attribute }) => attribute);
  const slips = strays.flatMap((name) => {
    const nearest = nearestAttribute(name, known);
    if (!nearest && PREFIXED.test(name)) return [];
    const hint = HINTS.get(name) ?? (nearest ? `Nearest: "${nearest}".` : '');
    return `has no attribute "${name}". ${hint}`.trim();
  });
  return [...cuts.map(adviceOnCut), ...slips];
}

/** Warns of attributes that mean nothing, offers what may have been meant, and joins values that HTML has cut. */
export default class AttributeAdvice implements Behavior {
  private readonly scene: LiveScene;
  private readonly context: FeatureContext;
  /** One slip in a template that makes a thousand elements is told once. */
  private readonly told = new Set<string>();
  /** What each cut attribute has been joined to. Once the page has set another value, that stands. */
  private readonly joined = new WeakMap<Attr, unknown>();
  /** The scene's elements that have one. A scene that gets no frames must not keep those that have gone. */
  private cut: WeakRef<AttributeElement>[] = [];
  /** Tells apart the models that their names were last looked up in. */
  private modelsKey?: string;

  constructor(scene: LiveScene, context: FeatureContext) {
    this.scene = scene;
    this.context = context;
    this.update();
  }

  update(): void {
    const { misspelled } = this.context;
    if (!misspelled.length && !this.cut.length) return;
    if (misspelled.length) {
      this.cut = misspelled.filter((element) => findCutValues(element).length).map((element) => new WeakRef(element));
      this.modelsKey = undefined;
      for (const element of misspelled.splice(0)) this.advise(element);
    }
    const models = this.scene.nodes.flatMap(({ files }) => files.src?.value ?? []);
    if (this.modelsKey === (this.modelsKey = models.map(idOf).join())) return;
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
