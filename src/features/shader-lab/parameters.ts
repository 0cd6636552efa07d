// A material's values: which there are, and how they get from attributes to the GPU.
import { cached, type Inputs, toLinear, type Values } from '../../core/index.ts';
import type { Property } from '../../shaderlab/lab/properties.ts';
import type { ColorSpace, Uniform } from '../../shaderlab/program.ts';

/** A property, or a uniform that a script would set in Unity. */
export interface Parameter {
  /** As in the shader. */
  name: string;
  /** Its name among the element's values. */
  key: string;
  property?: Property;
  /** Absent if no program reads it as numbers. */
  uniform?: Uniform;
  /** Its numbers while it is not set. */
  initial: number[];
}

/** Rows and columns, as HLSL counts them. */
export function shapeOf({ type }: Uniform): [rows: number, columns: number] {
  const [first = 1, second = first] = type.match(/\d/g)?.map(Number) ?? [];
  return type.startsWith('mat') ? [first, second] : [1, first];
}

export function numbersOf({ key, property, initial }: Parameter, values: Values): ArrayLike<number> {
  const value = values[key] ?? initial;
  if (typeof value === 'object') return value;
  const option = property?.options?.find(([name]) => name === value);
  return [option ? option[1] : +value || 0];
}

/** In a linear project, Unity converts the colours that are picked in sRGB. */
const isSrgb = ({ property }: Parameter) =>
  !!property && (property.drawers.has('gamma') || (property.type === 'color' && !property.drawers.has('hdr')));

/** The name of one row of a parameter among an effect's uniforms. */
export const rowName = (index: number, row: number): string => `p${index}r${row}`;

/**
 * Keeps parameters where any effect's uniforms are kept, so that elements which differ only in their values share a draw.
 * Arrays can be indexed by a variable, and so are real uniforms.
 */
export class ParameterTable {
  /** Declares a uniform for each row. */
  readonly glsl: string;
  readonly stored: Parameter[];
  readonly arrays: Parameter[];
  private readonly rows: string[][];
  private readonly arraysByElement = new WeakMap<Values, Record<string, Float32Array>>();

  constructor(
    parameters: Parameter[],
    private readonly colorSpace: ColorSpace,
  ) {
    this.stored = parameters.filter(({ uniform }) => uniform && !uniform.length);
    this.arrays = parameters.filter(({ uniform }) => uniform?.length);
    const shapes = this.stored.map(({ uniform }) => shapeOf(uniform!));
    this.rows = shapes.map(([rows], index) => Array.from({ length: rows }, (_, row) => rowName(index, row)));
    const typeOf = (columns: number) => (columns > 1 ? `vec${columns}` : 'float');
    // With no GLSL at all, an effect would have no address.
    this.glsl =
      this.rows.flatMap((names, at) => names.map((it) => `uniform ${typeOf(shapes[at][1])} ${it};`)).join('') || ' ';
  }

  /** By their names in GLSL. They are filled in place. */
  arraysOf(values: Values): Record<string, Float32Array> {
    const lengthOf = (uniform: Uniform) => shapeOf(uniform).reduce((a, b) => a * b, uniform.length!);
    return cached(this.arraysByElement, values, () =>
      Object.fromEntries(this.arrays.map(({ uniform }) => [uniform!.glsl, new Float32Array(lengthOf(uniform!))])),
    );
  }

  readonly write = ({ values, set }: Inputs): void => {
    this.stored.forEach((parameter, index) => {
      const numbers = Array.from(numbersOf(parameter, values));
      if (this.colorSpace === 'linear' && isSrgb(parameter)) numbers.splice(0, 3, ...numbers.slice(0, 3).map(toLinear));
      const [, columns] = shapeOf(parameter.uniform!);
      // Unity spreads a Float over a vector that is declared for it.
      const read = (at: number) => numbers[numbers.length > 1 ? at : 0] ?? +(at === 3);
      this.rows[index].forEach((name, row) => {
        const first = row * columns;
        set(name, read(first), read(first + 1), read(first + 2), read(first + 3));
      });
    });
    for (const parameter of this.arrays) {
      const array = this.arraysOf(values)[parameter.uniform!.glsl];
      array.fill(0).set(Array.from(numbersOf(parameter, values)).slice(0, array.length));
    }
  };
}
