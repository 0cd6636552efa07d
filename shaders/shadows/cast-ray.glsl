// Casts rays at the content, as orthographic views from all around show it. They lie side by side in one atlas.
// A point is in the open while any view sees it. So a ray follows one view, and asks the others only when that loses it.
const int VIEWS = 15;
const float VIEW_COLUMNS = 5.0;
// The first views look along diagonals. They are preferred, since one that sees a wall edge on lets rays through it.
const int DIAGONAL_VIEWS = 8;
uniform sampler2D u_viewAlbedos, u_viewNormals, u_viewDepths;
// The direction toward each view.
uniform vec3 u_views[VIEWS];

// Here, lengths are in the views' texels, and positions are measured from the middle of `u_bounds`.
float viewSide, viewTexelSize, viewReach;

void measureViews() {
  viewSide = float(textureSize(u_viewDepths, 0).x) / VIEW_COLUMNS;
  viewTexelSize = 2.0 * u_bounds.w / viewSide;
  viewReach = u_ranges.y / viewTexelSize;
}

struct AtlasView {
  // Its x and y, as `acrossFrom()` in area-lights.ts chooses them, and the direction toward it.
  mat3 axes;
  vec2 corner;
};

AtlasView viewAt(int index) {
  vec3 toward = u_views[index];
  vec3 across = normalize(abs(toward.y) < 0.999 ? vec3(toward.z, 0, -toward.x) : vec3(0, -toward.z, toward.y));
  float row = floor((float(index) + 0.5) / VIEW_COLUMNS);
  return AtlasView(mat3(across, cross(toward, across), toward), vec2(float(index) - row * VIEW_COLUMNS, row) * viewSide);
}

// A place a little off a surface, from which rays don't meet that surface's own texels.
vec3 placeOver(Point p) {
  return (p.position - u_bounds.xyz) / viewTexelSize + p.face;
}

ivec2 viewTexel(vec2 corner, vec2 place) {
  return ivec2(corner + clamp(place + viewSide / 2.0, 0.0, viewSide - 1.0));
}

// How far a place, in a view's axes, lies in front of what that view shows there.
float clearance(vec2 corner, vec3 place) {
  return place.z - (1.0 - 2.0 * texelFetch(u_viewDepths, viewTexel(corner, place.xy), 0).r) * viewReach;
}

// The share of a surface's sky that is hidden, by the views that don't see it.
float hiddenFromViews(Point p) {
  vec3 place = placeOver(p);
  vec2 sums = vec2(0);
  for (int index = 0; index < VIEWS; index++) {
    AtlasView view = viewAt(index);
    sums += vec2(clearance(view.corner, place * view.axes) < 0.0, 1) * max(dot(p.face, view.axes[2]), 0.0);
  }
  return sums.x / sums.y;
}

// How a ray ends: in the open, on a surface, or in a recess that no view sees into.
const int ESCAPED = 0, HIT = 1, BURIED = 2;

// A ray in the axes of the view that has seen it so far.
struct Witness {
  vec2 corner;
  vec3 start;
  vec3 way;
};

// How far along, up to `end`, a ray is just out of its witness's sight. Equal strides on all rays would cut the same
// notches out of corners.
float follow(Witness witness, float along, float end, float jitter) {
  float stride;
  do {
    stride = min(1.5 + along * 0.3, viewSide / 40.0) * (0.7 + 0.6 * jitter);
    along += stride;
  } while (along < end && clearance(witness.corner, witness.start + witness.way * along) > 0.0);
  while (along < end && stride > 0.5) {
    stride /= 2.0;
    if (clearance(witness.corner, witness.start + witness.way * (along - stride)) <= 0.0) along -= stride;
  }
  return along;
}

// Returns how it ends. A hit replaces `p` and its material. `jitter` is from 0 to 1.
int castRay(inout Point p, inout vec4 material, vec3 way, vec3 jitter) {
  const int MOST_WITNESSES = 12;
  vec3 start = placeOver(p);
  float middle = -dot(start, way);
  float end = middle + sqrt(max(middle * middle - dot(start, start) + viewSide * viewSide / 4.0, 0.0));
  float along = 0.5 + jitter.z;
  for (int turn = 0; turn < MOST_WITNESSES && along < end; turn++) {
    vec3 place = start + way * along;
    // The view that faces a surface here most squarely, and of those that see this place, the one most nearly ahead.
    float bestFacing = 0.0;
    float bestAlignment = -9.0;
    ivec2 hit;
    Witness witness;
    for (int index = 0; index < VIEWS; index++) {
      AtlasView view = viewAt(index);
      // Shifted reads filter the views, over many rays.
      vec3 seen = place * view.axes + vec3(jitter.xy - 0.5, 0);
      vec3 seenWay = way * view.axes;
      float gap = clearance(view.corner, seen);
      float alignment = seenWay.z - (index < DIAGONAL_VIEWS ? 0.0 : 2.0);
      if (gap > 0.0 && alignment > bestAlignment) {
        bestAlignment = alignment;
        witness = Witness(view.corner, seen - seenWay * along, seenWay);
      }
      if (abs(gap) > 3.0) continue;
      ivec2 texel = viewTexel(view.corner, seen.xy);
      vec3 face = fromOctahedron(texelFetch(u_viewNormals, texel, 0).zw);
      float facing = dot(face, view.axes[2]);
      float height = gap * facing;
      if (facing <= bestFacing || dot(face, way) > -0.02 || height > 0.8 || height < -1.5) continue;
      // The far side of a thin wall that the ray has started from.
      if (height < along * dot(face, way)) continue;
      bestFacing = facing;
      hit = texel;
      p.face = face;
      p.position = u_bounds.xyz + (place - face * height) * viewTexelSize;
    }

    if (bestFacing > 0.0) {
      p.view = -way;
      p.normal = fromOctahedron(texelFetch(u_viewNormals, hit, 0).xy);
      material = texelFetch(u_viewAlbedos, hit, 0);
      return HIT;
    }
    if (bestAlignment > -9.0) along = follow(witness, along, end, jitter.z);
    // One that starts in a crease has a few texels to get out in.
    else if (along < 4.0) along += 2.0;
    else return BURIED;
  }
  return ESCAPED;
}
