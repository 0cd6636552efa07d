/** Remembers the last key that it was given, and a value for that key. */
export class Latest<Value = never> {
  private key?: string | number;
  private value?: Value;

  /** Takes a key, and returns whether it differs from the last. */
  update(key: string | number | undefined): boolean {
    const hasChanged = key !== this.key;
    this.key = key;
    return hasChanged;
  }

  /** The value for this key, which is computed again only if the key has changed. */
  get(key: string | number, compute: () => Value): Value {
    if (this.update(key)) this.value = compute();
    return this.value!;
  }
}
