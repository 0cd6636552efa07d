// Gives parsed JSON the types that its reader expects, so that no later line has to doubt them.

/** A shape is an example of the data: `0`, `''`, `[item]`, `{ key: shape }`, or `{ '*': shape }` for any keys. */
export type Shaped<Shape> = Shape extends number | string
  ? Shape
  : Shape extends (infer Item)[]
    ? Shaped<Item>[]
    : Shape extends { '*': infer Value }
      ? Record<string, Shaped<Value> | undefined>
      : { [Key in keyof Shape]?: Shaped<Shape[Key]> };

type Fields = Record<string, unknown>;

function fit(value: unknown, shape: unknown, key: string, warn: (warning: string) => void): unknown {
  if (typeof shape === 'number')
    return typeof value === 'number' ? value : typeof value === 'string' ? parseFloat(value) : NaN;
  if (typeof shape === 'string') return typeof value === 'string' || typeof value === 'number' ? `${value}` : '';
  const isList = Array.isArray(shape);
  if (typeof value !== 'object' || !value || Array.isArray(value) !== isList) {
    warn(`A value of "${key}" is left out: it is not ${isList ? 'a list' : 'an object'}.`);
    return isList ? [] : {};
  }
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) value[at] = fit(value[at], (shape as unknown[])[0], key, warn);
    return value;
  }
  const fields = value as Fields;
  for (const name in fields) {
    const inner = (shape as Fields)[name] ?? (shape as Fields)['*'];
    // Exporters write null for "absent".
    if (fields[name] === null) delete fields[name];
    else if (inner !== undefined) fields[name] = fit(fields[name], inner, name, warn);
  }
  return value;
}

/** Mends `value` in place. What should be a number and isn't becomes NaN; a wrong list or object becomes empty. */
export const conform = <Shape>(value: unknown, shape: Shape, name: string, warn: (warning: string) => void) =>
  fit(value ?? {}, shape, name, warn) as Shaped<Shape>;
