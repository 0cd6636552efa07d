/** A drawing has no pixels of its own, and its nominal size is often an icon's. */
const SIDE = 2048;

/** Takes the URL, not the bytes: browsers draw SVG only in an image element, where a strict policy forbids blob: URLs. */
export async function drawSvg(url: string): Promise<HTMLCanvasElement> {
  const image = new Image();
  image.crossOrigin = 'anonymous';
  image.src = url;
  await image.decode();
  const width = image.naturalWidth || SIDE;
  const height = image.naturalHeight || SIDE;
  const scale = SIDE / Math.max(width, height);
  const canvas = document.createElement('canvas');
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  canvas.getContext('2d', { willReadFrequently: true })!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}
