// A path tracer for grey boxes, matt or of polished metal, under a sky: enough to say what the light in a small scene should be.
import { vec3 } from 'gl-matrix';

/** Light that has bounced more often than this changes no pixel by a level. */
const BOUNCES = 6;
/** A ray starts this far off its surface, so that it does not hit it again. */
const LIFT = 1e-5;

/** The nearest box along a ray, by the slab method, with the axis of the face that is hit. */
function hit(boxes, from, way) {
  let nearest;
  for (const box of boxes) {
    let [enter, leave, axis] = [0, nearest?.distance ?? Infinity, -1];
    for (let at = 0; at < 3; at++) {
      const [one, other] = [(box.low[at] - from[at]) / way[at], (box.high[at] - from[at]) / way[at]];
      if (Math.min(one, other) > enter) [enter, axis] = [Math.min(one, other), at];
      leave = Math.min(leave, Math.max(one, other));
    }
    if (axis >= 0 && enter < leave) nearest = { box, axis, distance: enter };
  }
  return nearest;
}

/** A direction off a face, as likely as the cosine of its angle, which is how a matt surface weighs light. */
function scatter(axis, sign, random) {
  const [squared, angle] = [random(), random() * 2 * Math.PI];
  const way = [];
  way[axis] = sign * Math.sqrt(1 - squared);
  way[(axis + 1) % 3] = Math.sqrt(squared) * Math.cos(angle);
  way[(axis + 2) % 3] = Math.sqrt(squared) * Math.sin(angle);
  return way;
}

/** One sample of the light that comes back along a ray. Without `shadows`, every surface sees the whole sky. */
export function trace({ boxes, sky, shadows }, from, way, random) {
  let share = 1;
  for (let bounce = 0; bounce <= BOUNCES; bounce++) {
    const found = (shadows || !bounce) && hit(boxes, from, way);
    if (!found) return share * sky(way);
    from = vec3.scaleAndAdd([], from, way, found.distance - LIFT);
    const { box, axis } = found;
    if (box.isMetal) {
      // Schlick's approximation of the Fresnel term.
      share *= box.albedo + (1 - box.albedo) * (1 - Math.abs(way[axis]) / vec3.length(way)) ** 5;
      way = vec3.normalize([], way.with(axis, -way[axis]));
    } else {
      share *= box.albedo;
      way = scatter(axis, -Math.sign(way[axis]), random);
    }
  }
  return 0;
}

/** The sRGB level of a grey, through the Khronos PBR Neutral curve. */
export function levelOf(light) {
  const lowered = light < 0.08 ? 6.25 * light * light : light - 0.04;
  const mapped = lowered < 0.76 ? lowered : 1 - 0.24 ** 2 / (lowered - 0.52);
  return Math.round(255 * (mapped < 0.0031308 ? mapped * 12.92 : 1.055 * mapped ** (1 / 2.4) - 0.055));
}
