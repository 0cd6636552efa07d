// A volcanic island in a sea eleven units across. A river leaves the crater, falls off the plateau and passes a village.
import { Color, MathUtils, Triangle, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { region, rows } from './island-ground.js';
import { CLIFF, ground, locate, noise, waterLevel } from './island-land.js';
import { faceted, paint } from './island-mesh.js';
import { boulder, bridge, house, lighthouse, oak, pine } from './island-props.js';
import { river, sea, waterfall } from './island-water.js';
import { group, material, part, range } from './parts.js';

const { smoothstep, seededRandom: random } = MathUtils;
const { abs } = Math;
const pick = (choices) => choices[Math.floor(random() * choices.length)];
random(12);

// Props of one kind are merged into one part.
const props = { Trees: [], Rocks: [], Houses: [], Lighthouse: [], Bridge: [], Spray: [] };
const standing = [];
function stand(kind, pieces, place, size = 1, turn = 7 * random()) {
  props[kind].push(
    ...pieces.map((piece) =>
      piece
        .scale(size, size, size)
        .rotateY(turn)
        .translate(...place),
    ),
  );
  if (kind !== 'Spray') standing.push(place);
}
const isFree = (place, room) => standing.every((other) => other.distanceTo(place) > room);

// prettier-ignore
const village = [
  [0.85, 1.55, -0.3], [1.3, 1.5, 0.2], [1.75, 1.3, 0.6], [0.75, 2.15, -0.6], [1.3, 2, 0.3], [-0.7, 2.1, 0.5], [-0.95, 1.6, 0.1],
];
for (const [across, along, turn] of village) {
  stand('Houses', house(pick(['#e8593f', '#f07a45', '#d9483b'])), ground(across, along), 1, turn);
}
stand('Lighthouse', lighthouse(), ground(2.2, 0.45), 1.15);
stand('Bridge', bridge(), locate(0, 1.85, waterLevel(1.85)), 1, 0.1);
for (let puff = -3; puff <= 3; puff++) {
  stand(
    'Spray',
    boulder('#fff', 0.07),
    locate(0.105 * puff, CLIFF + 0.28 - 0.004 * puff * puff, waterLevel(CLIFF + 0.3)),
    0.8 + 0.5 * random(),
  );
}
const landmarks = [...standing];
const meadows = region('Meadows').map((corners) =>
  Object.assign(new Triangle(...corners).getMidpoint(new Vector3()), { fromRiver: corners[0].fromRiver }),
);
for (let tries = 0; tries < 760; tries++) {
  const place = pick(meadows);
  const isClear =
    place.fromRiver > 0.2 && isFree(place, 0.19) && landmarks.every((other) => other.distanceTo(place) > 0.36);
  if (!isClear || noise(place.x, place.z, 1.1) < -0.03) continue;
  const isHigh = place.y > 0.5 && random() < 0.85;
  const tree = isHigh
    ? pine(pick(['#2f8f5b', '#3aa064', '#277f58']))
    : oak(pick(['#6cc04a', '#58b04c', '#f2b13c', '#8fcf4e']));
  stand('Trees', tree, place, 0.8 + 0.5 * random());
}
const stony = [...region('Beach'), ...region('Banks').slice(-200)].flat().filter((point) => point.fromRiver > 0);
for (const place of range(34, () => pick(stony))) stand('Rocks', boulder('#a3a1a8'), place, 0.5 + 1.3 * random() ** 2);

// Soft shade is painted in: under each prop, and wherever the land hides a sun that stands to the front left.
const sun = new Vector3(-0.85, 0, 0.53);
const land = rows.flat();
function shade(point, color) {
  let horizon = 0;
  for (const other of land) {
    const [x, z] = [other.x - point.x, other.z - point.z];
    const toward = x * sun.x + z * sun.z;
    if (toward > 0.1 && abs(x * sun.z - z * sun.x) < 0.08) horizon = Math.max(horizon, (other.y - point.y) / toward);
  }
  const nearest = Math.min(...standing.map((place) => place.distanceTo(point.clone().addScaledVector(sun, 0.07))));
  const dark = Math.max(smoothstep(horizon, 0.2, 1), 0.85 * (1 - smoothstep(nearest, 0.06, 0.26)));
  return color.multiply(new Color(1, 1, 1).lerp(new Color(0.4, 0.47, 0.62), dark));
}

const blend = (from, to, share) => new Color(from).lerp(new Color(to), MathUtils.clamp(share, 0, 1));
const palette = {
  Meadows: ({ x, z }) => blend('#66b04a', '#a9d15a', 0.5 + noise(x, z, 1.4)),
  Volcano: ({ x, y, z }) => blend('#a08572', '#655a66', (y - 1.1) / 1.1 + 0.4 * noise(x, z, 4)),
  Cliffs: ({ x, y, z }) => blend('#96705a', '#cfa47c', y + 0.8 * noise(x, z, 5)),
  Beach: ({ y }) => blend('#dcc08a', '#f6e3b0', y * 16),
  Banks: () => new Color('#cdb283'),
};

export const root = group(null, 'Island');
const matt = material('Land', '#fff', 0.95);
const water = material('Water', '#3fb0e0', 0.35);
for (const [name, colorAt] of Object.entries(palette)) {
  part(
    root,
    name,
    paint(faceted(region(name)), (point) => shade(point, colorAt(point))),
    matt,
  );
}
for (const [name, pieces] of Object.entries(props)) part(root, name, mergeGeometries(pieces), matt);
part(root, 'River', river, water);
part(root, 'Waterfall', waterfall, water);
part(root, 'Sea', sea, material('Sea', '#fff', 0.6));
