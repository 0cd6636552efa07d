// A bounding box is wrong for anything rotated, skewed or tilted. Markers in the picture box's corners are always right.

export type Point = { clientX: number; clientY: number };

/** In the viewport: top left, top right, bottom left, bottom right. */
export const cornersOf = (pictureBox: HTMLElement): DOMRect[] =>
  [...pictureBox.children].slice(1).map((marker) => marker.getBoundingClientRect());

/** Where a point of the viewport lies in the picture, from −1 to 1 across and up. */
export function locate(pictureBox: HTMLElement, { clientX, clientY }: Point): [x: number, y: number] {
  const [origin, right, bottom, far] = cornersOf(pictureBox);
  const cross = (a: Pick<DOMRect, 'x' | 'y'>, b: typeof a) =>
    (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
  const point = { x: clientX, y: clientY };
  // Weighing the point's barycentric coordinates by the fourth corner's undoes a perspective too.
  const across = cross(point, bottom) / cross(far, bottom);
  const down = cross(right, point) / cross(right, far);
  const rest = (corner: typeof point) => cross(right, bottom) - cross(corner, bottom) - cross(right, corner);
  const sum = across + down - rest(point) / rest(far);
  return [(across / sum) * 2 - 1, 1 - (down / sum) * 2];
}
