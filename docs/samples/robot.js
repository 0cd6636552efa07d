// A small robot, about a metre tall, facing +z. Its body and limbs are skinned; hard parts ride on the joints.
import { BufferAttribute, CatmullRomCurve3, MathUtils, Skeleton, SkinnedMesh, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { attach, group, material, part, range } from './parts.js';
import { robotClips } from './robot-clips.js';
import { arc, disc, hose, pebble } from './solids.js';

const blue = material('Blue paint', '#3f7bf0', 0.36);
const cream = material('Cream paint', '#f6efe2', 0.4);
const yellow = material('Yellow paint', '#ffb627', 0.38);
const rubber = material('Rubber', '#343b52', 0.55);
const glass = material('Screen', '#111a36', 0.2);
const mint = material('Mint light', '#000', 0.6, { emissive: '#7dffe6' });
const coral = material('Coral light', '#c23a30', 0.3, { emissive: '#b8322c' });

export const root = group(null, 'Robot');
const hips = group(root, 'Hips', [0, 0.29, 0]);
const chest = group(hips, 'Chest', [0, 0.12, 0]);
const head = group(chest, 'Head', [0, 0.145, 0]);
const antenna = group(head, 'Antenna', [0, 0.32, 0]);
const antennaTip = group(antenna, 'Antenna tip', [0, 0.05, 0]);

const curve = (points) => new CatmullRomCurve3(points.map((point) => new Vector3(...point)));
const skinned = [];

/** Adds a part that passes from one joint to the next between two heights. */
function bendy(name, geometry, look, [from, to], [low, high]) {
  skinned.push({ mesh: attach(root, name, new SkinnedMesh(geometry, look)), from, to, low, high });
}

/** Moves every vertex along z by an amount that depends on its x and y, and tilts its normal to suit. */
function bend(geometry, depthAt) {
  const { position, normal } = geometry.attributes;
  for (let index = 0; index < position.count; index++) {
    const [p, n] = [position, normal].map((attribute) => new Vector3().fromBufferAttribute(attribute, index));
    const depth = depthAt(p.x, p.y);
    n.x -= (n.z * (depthAt(p.x + 1e-4, p.y) - depth)) / 1e-4;
    n.y -= (n.z * (depthAt(p.x, p.y + 1e-4) - depth)) / 1e-4;
    position.setZ(index, p.z + depth);
    normal.setXYZ(index, ...n.normalize());
  }
  return geometry;
}

/** A flat pebble that faces +z, with most of its vertices on its outline. */
const badge = ([x, y, z], power, steps, rows) => pebble([x, z, y], power, steps, rows).rotateX(Math.PI / 2);

// The face is drawn flat, then wrapped round the front of the head.
const wrap = (geometry) => bend(geometry, (x, y) => -0.55 * x * x - 0.7 * y * y);
part(head, 'Skull', pebble([0.225, 0.168, 0.175], 3, 32), blue, [0, 0.165, 0]);
const face = group(head, 'Face', [0, 0.158, 0.158]);
part(face, 'Bezel', wrap(badge([0.19, 0.132, 0.034], 3.2, 40, 8)), cream);
part(face, 'Visor', wrap(badge([0.166, 0.108, 0.026], 3.2, 40, 8)), glass, [0, 0, 0.018]);
const smile = curve(arc(0, -0.018, 0.042, 222, 318, 4).map(([x, y]) => [x, y, 0]));
part(face, 'Smile', wrap(hose(smile, 0.0065, 8, 6)), mint, [0, 0, 0.043]);
const eyes = group(face, 'Eyes', [0, 0.016, 0.04]);
bendy(
  'Aerial',
  hose(
    curve([
      [0, 0.87, 0],
      [0, 0.98, 0],
    ]),
    0.008,
    5,
    8,
  ),
  rubber,
  [antenna, antennaTip],
  [0.89, 0.96],
);
part(head, 'Aerial mount', pebble([0.036, 0.018, 0.036], 2, 12), yellow, [0, 0.331, 0]);
part(antennaTip, 'Beacon', pebble([0.028, 0.028, 0.028]), coral, [0, 0.07, 0]);

const waist = [
  [hips, chest],
  [0.27, 0.45],
];
bendy('Body', pebble([0.142, 0.148, 0.118], 2.5, 24).translate(0, 0.395, 0), blue, ...waist);
const belly = bend(badge([0.086, 0.084, 0.026], 2.8, 28, 8), (x, y) => -2 * x * x - 2 * y * y);
bendy('Belly', belly.translate(0, 0.392, 0.11), cream, ...waist);
bendy('Button', badge([0.027, 0.027, 0.011], 2, 16, 4).translate(0, 0.41, 0.135), coral, ...waist);
part(chest, 'Neck', disc(0.062, 0.04, 0.01, 16), rubber, [0, 0.13, 0]);
part(chest, 'Battery', pebble([0.088, 0.088, 0.045], 4), yellow, [0, 0, -0.125]);

const eye = badge([0.027, 0.041, 0.007], 2.3, 20, 4);
const cheek = badge([0.019, 0.01, 0.004], 2, 12, 4);
const ear = disc(0.062, 0.05, 0.016, 24);
const bolt = disc(0.03, 0.066, 0.008, 16);
const shoulder = pebble([0.046, 0.046, 0.046]);
const cuff = disc(0.04, 0.028, 0.009, 16);
const thumb = pebble([0.017, 0.017, 0.032], 2, 10).rotateX(0.5).translate(0, -0.04, 0.043);
const mitten = mergeGeometries([pebble([0.037, 0.052, 0.046], 2.3).translate(0, -0.055, 0), thumb]);
const boot = pebble([0.06, 0.046, 0.088], 2.6, 20);
const sole = pebble([0.064, 0.016, 0.094], 2.7, 20, 6);

const sides = ['Left', 'Right'].map((name, index) => {
  const side = 1 - 2 * index;
  const limb = (x, top, bottom, radius) =>
    hose(
      curve([
        [x * side, top, 0],
        [x * side, bottom, 0],
      ]),
      radius,
      8,
      10,
    );
  part(eyes, `${name} eye`, eye, mint, [0.07 * side, 0, 0], [0, 5 * side, 0]);
  part(face, `${name} cheek`, cheek, coral, [0.108 * side, -0.043, 0.034], [0, 10 * side, 0]);
  part(head, `${name} ear`, ear, yellow, [0.222 * side, 0.16, 0], [0, 0, 90]);
  part(head, `${name} bolt`, bolt, cream, [0.222 * side, 0.16, 0], [0, 0, 90]);

  const arm = group(chest, `${name} arm`, [0.152 * side, 0.06, 0]);
  const elbow = group(arm, `${name} elbow`, [0, -0.095, 0]);
  const hand = group(elbow, `${name} hand`, [0, -0.085, 0]);
  part(arm, `${name} shoulder`, shoulder, cream);
  bendy(`${name} arm`, limb(0.152, 0.47, 0.29, 0.024), rubber, [elbow, arm], [0.325, 0.425]);
  part(hand, `${name} cuff`, cuff, blue);
  part(hand, `${name} mitten`, mitten, yellow);

  const leg = group(hips, `${name} leg`, [0.07 * side, 0, 0]);
  const knee = group(leg, `${name} knee`, [0, -0.105, 0]);
  const foot = group(knee, `${name} foot`, [0, -0.105, 0]);
  bendy(`${name} leg`, limb(0.07, 0.29, 0.08, 0.029), rubber, [knee, leg], [0.13, 0.24]);
  part(foot, `${name} ankle`, cuff, blue, [0, 0.014, 0]);
  part(foot, `${name} boot`, boot, yellow, [0, -0.031, 0.024]);
  part(foot, `${name} sole`, sole, cream, [0, -0.064, 0.024]);
  return { side, arm, elbow, hand, leg, knee, foot };
});

root.updateMatrixWorld();
const skeleton = new Skeleton([...new Set(skinned.flatMap(({ from, to }) => [from, to]))]);
for (const { mesh, from, to, low, high } of skinned) {
  const { position } = mesh.geometry.attributes;
  const shares = range(position.count, (index) =>
    Math.round(255 * MathUtils.smoothstep(position.getY(index), low, high)),
  );
  const weights = shares.flatMap((share) => [255 - share, share, 0, 0]);
  const joints = weights.map((weight, index) => weight && skeleton.bones.indexOf(index % 2 ? to : from));
  mesh.geometry.setAttribute('skinIndex', new BufferAttribute(new Uint8Array(joints), 4));
  mesh.geometry.setAttribute('skinWeight', new BufferAttribute(new Uint8Array(weights), 4, true));
  mesh.skeleton = skeleton;
}

export const clips = robotClips({ hips, chest, head, eyes, antenna, antennaTip, sides });
