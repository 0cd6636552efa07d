/** By GLSL name: how many floats a field has, and how it is read from its source. */
export type Fields<T> = Record<string, [size: number, read: (source: T) => number | boolean | ArrayLike<number>]>;

/** Packs fields into `vec4`s. The one table gives both the GLSL names and the writer, so they cannot disagree. */
export class FieldTable<T> {
  readonly texels: number;
  private readonly fields: { name: string; size: number; offset: number; read: Fields<T>[string][1] }[];

  constructor(fields: Fields<T>) {
    let floats = 0;
    this.fields = Object.entries(fields).map(([name, [size, read]]) => {
      if ((floats % 4) + size > 4) floats += 4 - (floats % 4);
      floats += size;
      return { name, size, offset: floats - size, read };
    });
    this.texels = Math.ceil(floats / 4);
  }

  /** A macro for each field. `texel` gives the GLSL for one of the `vec4`s. */
  glsl(texel: (index: number) => string): string {
    return this.fields
      .map(({ name, size, offset }) => `\n#define ${name} ${texel(offset >> 2)}.${swizzle(offset, size)}\n`)
      .join('');
  }

  /** The macros, for fields that are held in a uniform of this name. */
  uniform(name: string): string {
    return `uniform vec4 ${name}[${this.texels}];${this.glsl((index) => `${name}[${index}]`)}`;
  }

  write(source: T, out: Float32Array = new Float32Array(this.texels * 4), from = 0): Float32Array {
    for (const { offset, read } of this.fields) {
      const value = read(source);
      if (typeof value === 'object') out.set(value, from + offset);
      else out[from + offset] = +value;
    }
    return out;
  }
}

export const swizzle = (offset: number, size: number): string => 'xyzw'.slice(offset % 4, (offset % 4) + size);
