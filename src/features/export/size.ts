import { LARGEST_SIDE, type LiveScene, type PictureSize } from '../../core/index.ts';

/** Throws unless an option is absent or a number in this range. */
export function checkRange(name: string, value: unknown, min: number, max: number): void {
  if (value === undefined || (typeof value === 'number' && value >= min && value <= max)) return;
  throw new RangeError(`${name} must be a number from ${min} to ${max}, not ${JSON.stringify(value)}.`);
}

/**
 * The layout for a picture of so many pixels. A missing side follows the scene's shape, and with neither, the picture
 * is `defaultWidth` wide. Each side is a multiple of `multiple`.
 */
export function sizeFor(
  { viewport }: LiveScene,
  { width, height }: { width?: number; height?: number },
  defaultWidth = viewport.width,
  multiple = 1,
): PictureSize {
  checkRange('width', width, 2, LARGEST_SIDE);
  checkRange('height', height, 2, LARGEST_SIDE);
  const aspect = viewport.width / viewport.height;
  width ??= height ? height * aspect : Math.min(defaultWidth, LARGEST_SIDE * aspect);
  height ??= width / aspect;
  const sides = [width, height].map((side) => Math.max(Math.round(side / multiple), 1) * multiple);
  if (Math.max(...sides) > LARGEST_SIDE) {
    throw new RangeError(`The picture would be ${sides.join(' × ')}, and a side can be at most ${LARGEST_SIDE}.`);
  }
  // Labels take the share of the picture that they do on the page, but are never drawn smaller than there.
  const cssArea = (viewport.width * viewport.height) / viewport.pixelRatio ** 2;
  const density = Math.max(Math.sqrt((sides[0] * sides[1]) / cssArea), 1);
  return { width: sides[0] / density, height: sides[1] / density, density };
}
