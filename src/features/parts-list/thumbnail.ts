import { SIDE } from './studio.ts';

/** The side of a picture in pixels: enough for a phone's screen, and for paper. */
const PICTURE = 144;
/** A line of this width and colour goes round each part, or a white one would vanish on a white page. */
const LINE = { width: 1, color: '#3a4048' };

const contextOf = (side: number) =>
  Object.assign(document.createElement('canvas'), { width: side, height: side }).getContext('2d')!;

/** Turns a drawing the right way up, undoes its premultiplied alpha, and finds the rectangle that the part fills. */
function develop(pixels: Uint32Array): { image: ImageData; crop: [number, number, number, number] } {
  const image = new ImageData(SIDE, SIDE);
  const { data } = image;
  const texels = new Uint32Array(data.buffer);
  let [left, top, right, bottom] = [SIDE, SIDE, 0, 0];
  for (let y = 0; y < SIDE; y++) {
    texels.set(pixels.subarray((SIDE - 1 - y) * SIDE, (SIDE - y) * SIDE), y * SIDE);
    for (let x = 0, at = y * SIDE * 4; x < SIDE; x++, at += 4) {
      const alpha = data[at + 3];
      if (!alpha) continue;
      if (alpha < 255) for (let channel = 0; channel < 3; channel++) data[at + channel] *= 255 / alpha;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = y + 1;
    }
  }
  return { image, crop: [left, top, right - left, bottom - top] };
}

/** A row's picture, from the studio's drawing of its part. */
export function thumbnailOf(pixels: Uint32Array): HTMLCanvasElement {
  const { image, crop } = develop(pixels);
  const [drawing, part, picture] = [SIDE, PICTURE, PICTURE].map(contextOf);
  const scale = (PICTURE - 4 * LINE.width) / Math.max(crop[2], crop[3]);
  const [width, height] = [crop[2] * scale, crop[3] * scale];
  drawing.putImageData(image, 0, 0);
  // newer-browsers: without it, a thumbnail is a little coarser
  part.imageSmoothingQuality = 'high';
  if (scale > 0) part.drawImage(drawing.canvas, ...crop, (PICTURE - width) / 2, (PICTURE - height) / 2, width, height);

  for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 4)
    picture.drawImage(part.canvas, Math.cos(angle) * LINE.width, Math.sin(angle) * LINE.width);
  picture.globalCompositeOperation = 'source-in';
  picture.fillStyle = LINE.color;
  picture.fillRect(0, 0, PICTURE, PICTURE);
  picture.globalCompositeOperation = 'source-over';
  picture.drawImage(part.canvas, 0, 0);
  return picture.canvas;
}
