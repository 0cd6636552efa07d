// The work itself, shared by every contender so that all draw the same.

export const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

/** Calls `step(seconds)` in every frame. The seconds count frames, so that a slow page does the same work. */
export function everyFrame(step) {
  let frames = 0;
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    step(frames++ / 60);
  });
}

export const FOV = 30;

/** A camera that sways about the z axis, looking at the origin. */
export const eyeAt = (seconds, distance) => {
  const angle = 0.3 * Math.sin(seconds);
  return [Math.sin(angle) * distance, 0, Math.cos(angle) * distance];
};

/** Places for `count` things on a wall 3.2 wide and 2 high, all in view from `GRID_DISTANCE`. */
export function grid(count) {
  const columns = Math.ceil(Math.sqrt(count * 1.6));
  const pitch = 3.2 / columns;
  return range(count, (index) => ({
    position: [((index % columns) + 0.5) * pitch - 1.6, (Math.floor(index / columns) + 0.5) * pitch - 1, 0],
    size: pitch * 0.7,
    color: `#${(((index + 1) * 0x9e3779) % 0x1000000).toString(16).padStart(6, '0')}`,
  }));
}
export const GRID_DISTANCE = 5;

export const MIXED_SHAPES = ['box', 'sphere', 'cylinder', 'cone'];

/** Calls `move(index, x, y, z)` for `moved` of the places, spread evenly. */
export function bob(places, moved, seconds, move) {
  for (let at = 0; at < moved; at++) {
    const index = Math.floor((at * places.length) / moved);
    const { position } = places[index];
    move(index, position[0], position[1], 0.2 * Math.sin(seconds * 3 + at));
  }
}

/** It hides the lower half of a crowd. */
export const WALL = { position: [0, -0.5, 0.5], scale: [3.2, 1, 0.05] };

export function add(tag, className) {
  return document.body.appendChild(Object.assign(document.createElement(tag), { className }));
}

/** Pushes what is on the page out of sight. */
export function scrollAway() {
  add('div', 'full').style.height = '500vh';
  scrollTo(0, innerHeight * 3);
}
