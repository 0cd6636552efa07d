// Slicers paint within a triangle by halving its sides again and again. They write that tree as hexadecimal digits, read
// from the last. A digit's low two bits are how many sides are halved. Its high two are the corner to count from or,
// where no side is halved, the filament; 3 there means that the next digit, plus 3, is the filament.

type Triangle = [number, number, number];

/** Past this, a side would be halved to less than a float can tell. */
const MAX_DEPTH = 40;

/**
 * Calls `emit` with each piece and its filament, where 0 is the object's own. `middle` adds a vertex halfway between two.
 * Where the digits run out, the rest is unpainted.
 */
export function eachPaintedPiece(
  digits: string,
  whole: Triangle,
  middle: (a: number, b: number) => number,
  emit: (piece: Triangle, filament: number) => void,
): void {
  let at = digits.length;
  const next = () => (at > 0 && parseInt(digits[--at], 16)) || 0;

  const readFilament = (code: number) => {
    if (code < 3) return code;
    let filament = code;
    // F carries on into a further digit.
    for (let digit = 15; digit === 15; filament += digit) digit = next();
    return filament;
  };

  const split = ([a, b, c]: Triangle, sides: number): Triangle[] => {
    if (sides === 1) {
      const bc = middle(b, c);
      return [
        [a, b, bc],
        [bc, c, a],
      ];
    }
    const [ab, ca] = [middle(a, b), middle(c, a)];
    if (sides === 2)
      return [
        [a, ab, ca],
        [ab, b, ca],
        [b, c, ca],
      ];
    const bc = middle(b, c);
    return [
      [a, ab, ca],
      [ab, b, bc],
      [bc, c, ca],
      [ab, bc, ca],
    ];
  };

  const visit = (triangle: Triangle, depth: number): void => {
    const digit = depth < MAX_DEPTH ? next() : 0;
    const [sides, code] = [digit & 3, digit >> 2];
    if (!sides) return emit(triangle, readFilament(code));
    const turned = triangle.map((_, corner) => triangle[(corner + code) % 3]) as Triangle;
    for (const piece of split(turned, sides).reverse()) visit(piece, depth + 1);
  };
  visit(whole, 0);
}
