// Carries plain data from a worker. Structured cloning reads a message in one task, which for a model of 20,000 parts
// blocks the page for over 130 ms. This takes less than half of that, and can be spread over short tasks.
import type { Pacer } from './pacer.ts';

/** Instructions for a stack machine, with the things that they name. */
export interface PackedMessage {
  steps: Float64Array<ArrayBuffer>;
  /** Strings, booleans and the like. */
  atoms: unknown[];
  /** The keys of each kind of object. */
  shapes: string[][];
  buffers: ArrayBuffer[];
}

const TYPES = [Float64Array, Float32Array, Uint32Array, Uint16Array, Int16Array, Uint8Array, Int8Array];
/** Up to this length a typed array goes by value, since handing over thousands of small buffers is slow. */
const SHORT = 16;

// Each step is one of these and a number. The last five make an object, from values on the stack.
const [NUMBER, ATOM, AGAIN, LIST, OBJECT, MAP, VALUES, VIEW] = [0, 1, 2, 3, 4, 5, 6, 7];

/** Takes arrays, typed arrays, maps and plain objects, without cycles. What they share stays shared. */
export function pack(root: unknown): PackedMessage {
  let steps = new Float64Array(2 ** 16);
  let end = 0;
  const [atoms, shapes, buffers, objects] = [0, 1, 2, 3].map(() => new Map<unknown, number>());
  const numberIn = (table: Map<unknown, number>, key: unknown) => table.get(key) ?? table.set(key, table.size).size - 1;
  function write(kind: number, operand: number): void {
    if (end === steps.length) {
      const larger = new Float64Array(end * 2);
      larger.set(steps);
      steps = larger;
    }
    steps[end++] = kind;
    steps[end++] = operand;
  }

  function visit(value: unknown): void {
    if (typeof value === 'number') return write(NUMBER, value);
    if (typeof value !== 'object' || !value) return write(ATOM, numberIn(atoms, value));
    const known = objects.get(value);
    if (known !== undefined) return write(AGAIN, known);
    if (Array.isArray(value)) {
      for (const item of value) visit(item);
      write(LIST, value.length);
    } else if (ArrayBuffer.isView(value)) {
      const array = value as Float32Array;
      const isShort = array.length <= SHORT;
      if (isShort) for (const item of array) write(NUMBER, item);
      else {
        write(NUMBER, numberIn(buffers, array.buffer));
        write(NUMBER, array.byteOffset);
      }
      write(NUMBER, array.length);
      write(isShort ? VALUES : VIEW, TYPES.indexOf(array.constructor as Float32ArrayConstructor));
    } else if (value instanceof Map) {
      visit([...value]);
      write(MAP, 0);
    } else {
      let shape = '';
      for (const key in value) {
        shape += `${key},`;
        visit((value as Record<string, unknown>)[key]);
      }
      write(OBJECT, numberIn(shapes, shape));
    }
    objects.set(value, objects.size);
  }

  visit(root);
  return {
    steps: steps.subarray(0, end),
    atoms: [...atoms.keys()],
    shapes: [...shapes.keys()].map((shape) => (shape as string).split(',').slice(0, -1)),
    buffers: [...buffers.keys()] as ArrayBuffer[],
  };
}

export async function unpack({ steps, atoms, shapes, buffers }: PackedMessage, pacer: Pacer): Promise<unknown> {
  const stack: unknown[] = [];
  const objects: object[] = [];
  let top = 0;

  function make(kind: number, operand: number): object {
    if (kind === LIST) return stack.slice((top -= operand), top + operand);
    if (kind === MAP) return new Map(stack[--top] as [unknown, unknown][]);
    if (kind === OBJECT) {
      const keys = shapes[operand];
      const object: Record<string, unknown> = {};
      top -= keys.length;
      for (let at = 0; at < keys.length; at++) object[keys[at]] = stack[top + at];
      return object;
    }
    const Type = TYPES[operand] as Float32ArrayConstructor;
    const length = stack[--top] as number;
    if (kind === VIEW) return new Type(buffers[stack[(top -= 2)] as number], stack[top + 1] as number, length);
    const array = new Type(length);
    top -= length;
    for (let at = 0; at < length; at++) array[at] = stack[top + at] as number;
    return array;
  }

  await pacer.each(steps.length / 2, (from, to) => {
    for (let at = from * 2; at < to * 2; at += 2) {
      const kind = steps[at];
      const operand = steps[at + 1];
      let value: unknown = operand;
      if (kind === ATOM) value = atoms[operand];
      else if (kind === AGAIN) value = objects[operand];
      else if (kind !== NUMBER) objects.push((value = make(kind, operand)) as object);
      stack[top++] = value;
    }
  });
  return stack[0];
}
