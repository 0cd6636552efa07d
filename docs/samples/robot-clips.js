// The robot's clips. Each is a loop made of waves; what hangs further from the hips lags further behind.
import { MathUtils, Quaternion, Vector3 } from 'three';
import { radians, wave } from './parts.js';

const { smoothstep, lerp } = MathUtils;
const ANKLE_HEIGHT = 0.08;
const turn = (joint, ...degrees) => joint.rotation.fromArray(degrees.map(radians));

/** Rises from 0 to 1 and falls back, within `width` of `middle`. */
const pulse = (phase, middle, width) => 1 - smoothstep(Math.abs(phase - middle), 0, width);

/** Takes the joints, and leaves them in the rest pose. */
export function robotClips({ hips, chest, head, eyes, antenna, antennaTip, sides }) {
  /** Bends a leg so that its ankle is `lift` above standing height and `z` ahead, with the toe `pitch` degrees down. */
  function placeFoot({ side, leg, knee, foot }, lift, z, pitch) {
    hips.updateMatrixWorld();
    const reach = hips.worldToLocal(new Vector3(0.078 * side, ANKLE_HEIGHT + lift, z)).sub(leg.position);
    const fold = Math.acos(Math.min(1, reach.length() / (2 * knee.position.length())));
    leg.quaternion.setFromUnitVectors(new Vector3(0, -1, 0), reach.normalize());
    leg.rotateX(-fold);
    knee.rotation.set(2 * fold, 0, 0);
    turn(foot, pitch, 6 * side, 0);
    foot.quaternion.premultiply(knee.getWorldQuaternion(new Quaternion()).invert());
  }

  function sway(forward, sideways, phase) {
    turn(antenna, forward * wave(2 * phase - 0.3), 0, sideways * wave(phase - 0.2));
    turn(antennaTip, 1.4 * forward * wave(2 * phase - 0.45), 0, 1.4 * sideways * wave(phase - 0.35));
  }

  /** `contact` is the share of the cycle that a foot spends on the ground, where it moves at a steady speed. */
  const gait =
    ({ stride, contact, lift, height, bounce, highest, lean, swing, elbows }) =>
    (phase) => {
      hips.position.set(0.008 * wave(phase), height + bounce * wave(2 * (phase - highest) + 0.25), 0);
      turn(hips, lean / 2, -7 * wave(phase + 0.25), 3 * wave(phase));
      turn(chest, lean / 2 + 2 * wave(2 * phase - 0.1), 15 * wave(phase + 0.22), -5 * wave(phase - 0.03));
      turn(head, -0.7 * lean - 2 + 2.5 * wave(2 * phase - 0.2), -5 * wave(phase + 0.16), 4 * wave(phase - 0.12));
      eyes.scale.y = 1;
      sway(9 + lean / 2, 7, phase);
      for (const limbs of sides) {
        const { side, arm, elbow, hand } = limbs;
        const step = (phase + (1 - side) / 4) % 1;
        const air = Math.max(0, (step - contact) / (1 - contact));
        const z = stride * (0.5 - step / contact + smoothstep(air, 0, 1) / contact);
        const pitch =
          42 * pulse(step, contact + 0.06, 0.24) - 22 * (pulse(step, 0.97, 0.16) + pulse(step, -0.03, 0.16));
        // The foot rolls over its toe or its heel, which raises the ankle.
        const roll = Math.sin(radians(pitch)) * (pitch > 0 ? 0.06 : -0.035);
        placeFoot(limbs, lift * wave(air / 2) + roll, z, pitch);
        turn(arm, swing * wave(step + 0.22), 0, side * (24 + 3 * wave(2 * step)));
        turn(elbow, -elbows + 18 * wave(step + 0.1), 0, -8 * side);
        turn(hand, 14 * wave(step), 0, 0);
      }
    };

  function stand(phase, shift = 0) {
    hips.position.set(shift, 0.286 + 0.003 * wave(2 * phase), 0);
    turn(hips, 0, 0, 150 * shift);
    turn(chest, 1.2 * wave(2 * phase - 0.1), 0, -200 * shift);
    for (const limbs of sides) {
      placeFoot(limbs, 0, 0, 0);
      turn(limbs.arm, 0, 0, limbs.side * (24 + 2 * wave(2 * phase - 0.15)));
      turn(limbs.elbow, -18 + 4 * wave(2 * phase - 0.25), 0, -10 * limbs.side);
      turn(limbs.hand, 0, 0, 0);
    }
  }

  function idle(phase) {
    stand(phase, 0.008 * wave(phase));
    const glance = Math.tanh(2.5 * wave(phase));
    turn(head, -2 + 2 * wave(2 * phase - 0.2), 17 * glance, -4 * wave(phase - 0.08));
    eyes.scale.y = lerp(1, 0.1, pulse(phase, 0.5, 0.04));
    sway(4, 8, phase);
  }

  function greet(phase) {
    stand(phase, 0.012 + 0.004 * wave(2 * phase));
    const { arm, elbow, hand } = sides[1];
    turn(chest, 0, 8, -9 + 1.5 * wave(2 * phase));
    turn(arm, 0, 14, -98 + 8 * wave(2 * phase));
    turn(elbow, 0, 0, -40 + 22 * wave(2 * phase - 0.1));
    turn(hand, 0, 75, 0);
    hand.rotateX(radians(-20 * wave(2 * phase - 0.22)));
    turn(head, -3, -6, -7 + 3 * wave(2 * phase - 0.15));
    eyes.scale.y = lerp(1, 0.1, pulse(phase, 0.75, 0.09));
    sway(3, 12, 2 * phase);
  }

  const walk = gait({
    stride: 0.18,
    contact: 0.55,
    lift: 0.035,
    height: 0.282,
    bounce: 0.009,
    highest: 0.29,
    lean: 4,
    swing: 32,
    elbows: 30,
  });
  const run = gait({
    stride: 0.18,
    contact: 0.34,
    lift: 0.075,
    height: 0.285,
    bounce: 0.022,
    highest: 0.43,
    lean: 16,
    swing: 52,
    elbows: 78,
  });
  stand(0);
  return [
    { name: 'Walk', duration: 1, steps: 24, pose: walk },
    { name: 'Idle', duration: 4, steps: 32, pose: idle },
    { name: 'Wave', duration: 1.5, steps: 24, pose: greet },
    { name: 'Run', duration: 0.6, steps: 20, pose: run },
  ];
}
