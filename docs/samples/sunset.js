// A low sun over hills and a plain, as a Radiance picture.
const [WIDTH, HEIGHT] = [256, 128];
const SUN = [-0.72, 0.3, 0.626];

const mix = (from, to, share) => from.map((value, at) => value + (to[at] - value) * Math.min(Math.max(share, 0), 1));

function sunset(way, azimuth, elevation) {
  const fromSun = Math.hypot(...way.map((value, at) => value - SUN[at]));
  const horizon = mix([1.5, 0.75, 0.3], [0.85, 0.55, 0.5], fromSun / 1.6);
  const glow = 2 * Math.exp(-fromSun * 7) + 520 * Math.exp(-((fromSun / 0.04) ** 2));
  const sky = mix([0.2, 0.36, 0.8], horizon, Math.exp(-elevation * 3.2)).map(
    (value, at) => value + glow * [1, 0.72, 0.42][at],
  );
  const ridge = 0.07 + 0.04 * Math.sin(azimuth * 3 + 1) + 0.025 * Math.sin(azimuth * 8) + 0.01 * Math.sin(azimuth * 19);
  const land = mix([0.3, 0.22, 0.17], [0.1, 0.09, 0.15], 1 + elevation * 2.5);
  return mix(land, sky, (elevation - ridge) * 40 + 0.5);
}

/** `lightFrom` gives the colour in a direction, which it gets as a vector and as angles. */
export function toHdr(lightFrom = sunset) {
  const pixels = Buffer.alloc(WIDTH * HEIGHT * 4);
  for (let at = 0; at < WIDTH * HEIGHT; at++) {
    const [u, v] = [((at % WIDTH) + 0.5) / WIDTH, (Math.floor(at / WIDTH) + 0.5) / HEIGHT];
    const [azimuth, elevation] = [(u - 0.5) * 2 * Math.PI, (0.5 - v) * Math.PI];
    const way = [Math.cos(azimuth) * Math.cos(elevation), Math.sin(elevation), Math.sin(azimuth) * Math.cos(elevation)];
    const light = lightFrom(way, azimuth, elevation);
    const exponent = Math.floor(Math.log2(Math.max(...light))) + 1;
    pixels.set([...light.map((value) => value * 2 ** (8 - exponent)), exponent + 128], at * 4);
  }
  return Buffer.concat([Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${HEIGHT} +X ${WIDTH}\n`), pixels]);
}
