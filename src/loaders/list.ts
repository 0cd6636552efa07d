/** A typed array that grows. */
export class List<T extends Float32Array | Float64Array | Int32Array> {
  length = 0;
  /** Longer than `length`, and replaced as the list grows. */
  items: T;

  constructor(private readonly Type: new (length: number) => T) {
    this.items = new Type(12);
  }

  push3(a: number, b: number, c: number): void {
    if (this.length === this.items.length) {
      const larger = new this.Type(this.length * 2);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = a;
    this.items[this.length++] = b;
    this.items[this.length++] = c;
  }

  /** How many triples it holds. */
  get count(): number {
    return this.length / 3;
  }
}
