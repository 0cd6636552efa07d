import { type AttributeElement, type DeclaredType, Latest, type Values } from '../../core/index.ts';
import { evenTimes, locate, splitTimes, splitValues } from './keys.ts';
import { mix, type Mixable } from './mix.ts';

/**
 * The values that an animation runs through. The element holds each as a value of its own, so that it is parsed as
 * the animated attribute is, warns in the same words, and follows a change of theme.
 */
export class Keyframes {
  isComplete = false;
  /** As written; an end that is left out is `null`. */
  private readonly texts: (string | null)[];
  private readonly times: number[];
  private readonly even: number[];
  private entry?: Mixable;
  private readonly ends = new Latest();

  constructor(
    private readonly element: AttributeElement,
    private readonly type: DeclaredType,
    private readonly ease: (share: number) => number,
  ) {
    const { values, from, to, keyTimes }: Values = element.shown;
    const { length } = (this.texts = values ? splitValues(values) : [from || null, to || null]);
    this.times = this.even = evenTimes(length);
    const times = keyTimes && splitTimes(keyTimes);
    if (times?.length === length) this.times = times;
    else if (times) element.warn(`key-times has ${times.length} times for ${length} values. Using equal intervals.`);

    const types = (element.types = new Map(element.types));
    for (let key = 0; key < length; key++) {
      types.set(`key ${key}`, { ...type, attribute: values ? `values[${key + 1}]` : ['from', 'to'][key] });
    }
  }

  /** Fills in the ends that are left out, from `entry` or else the parent's own value. Returns whether any has changed. */
  read(readOwn: () => unknown, entry?: Mixable): boolean {
    const { element, texts } = this;
    const own = texts[0] && texts[1] ? null : readOwn();
    this.entry = texts[0] ? undefined : entry;
    if (!this.ends.update(`${own as string}|${this.entry as number}`)) return false;
    texts.forEach((text, key) => {
      element.writeValue(`key ${key}`, text ?? own);
      element.resolve(`key ${key}`);
    });
    element.readProbes();
    this.isComplete = texts.every((_, key) => (this.keyValue(key) ?? null) !== null);
    element.clearFailures();
    if (!this.isComplete)
      element.fail(`"${this.type.attribute}" has no value of its own here, so it needs both from and to.`);
    return true;
  }

  at(progress: number): Mixable {
    const [key, share] = locate(this.times, progress);
    return mix(this.keyValue(key), this.keyValue(key + 1), this.ease(share), this.type);
  }

  /** All its values at an even pace, for the camera to leave room for. */
  sweep(progress: number): Mixable {
    const [key, share] = locate(this.even, progress);
    return mix(this.keyValue(key), this.keyValue(key + 1), share, this.type);
  }

  private keyValue(key: number): Mixable {
    return (key ? undefined : this.entry) ?? (this.element.shown[`key ${key}`] as Mixable);
  }
}
