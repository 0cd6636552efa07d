// How alike two pictures of one size are. Each is RGBA bytes on a transparent background.

/** Levels, of 255, by which a channel may differ. Texture filtering accounts for that much. */
const TOLERANCE = 16;
const COVERED = 24;

const onWhite = (pixels, i, channel) => 255 - ((255 - pixels[i + channel]) * pixels[i + 3]) / 255;

/** Whether any pixel within `reach` of `at` passes the test. */
function isNear(at, side, reach, test) {
  const [x, y] = [at % side, Math.floor(at / side)];
  for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, side - 1); row++) {
    for (let column = Math.max(x - reach, 0); column <= Math.min(x + reach, side - 1); column++) {
      if (test((row * side + column) * 4)) return true;
    }
  }
  return false;
}

/**
 * `overlap` is the area that both cover over the area that either does. Lines and points have no area, so for them
 * `reach` says how many pixels apart they may lie. `colors` is the share of the common area where they agree.
 * `levels` is their mean difference there in red, green and blue, with both laid on white.
 */
export function score(a, b, side, reach) {
  let [either, both, common, alike, levels] = [0, 0, 0, 0, 0];
  for (let at = 0; at < side * side; at++) {
    const i = at * 4;
    if (a[i + 3] < COVERED && b[i + 3] < COVERED) continue;
    either++;
    both += [a, b].every((picture) => isNear(at, side, reach, (j) => picture[j + 3] >= COVERED));
    if (a[i + 3] < COVERED || b[i + 3] < COVERED) continue;
    common++;
    for (const channel of [0, 1, 2]) levels += Math.abs(onWhite(a, i, channel) - onWhite(b, i, channel)) / 3;
    const channels = reach ? [0, 1, 2] : [0, 1, 2, 3];
    alike += channels.every((channel) => Math.abs(a[i + channel] - b[i + channel]) <= TOLERANCE);
  }
  return { overlap: both / either || 0, colors: alike / common || 0, levels: levels / common || 0 };
}
