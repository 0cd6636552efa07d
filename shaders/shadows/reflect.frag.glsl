// Follows one more path from each metal surface. It adds what the path brings from the content, and in alpha whether it
// met any. The mesh program has the light that comes straight from the surroundings.
// x is the path's number.
uniform vec4 u_path;

const int BOUNCES = 4;
// A path that can bring less than this share of the light is not followed further.
const float FAINTEST = 0.2;
// Beyond white, a lamp that one path happens to find would only be a speck.
const float BRIGHTEST = 8.0;
// Each path stands for a narrow cone, whose GGX alpha is at least this.
const float LEAST_ALPHA = 0.012;
// A place that no view sees may still have the piece of sky between two of them.
const float LEAST_OPEN = 1.0 / float(VIEWS);

// A direction that a GGX surface mirrors, by Dupuy and Benyoub's sampling of visible normals.
vec3 mirroredWay(Point p, float alpha, vec2 random) {
  vec3 n = p.normal;
  vec3 view = unit(mix(n * abs(dot(n, p.view)), p.view, alpha));
  vec3 tangent = unit(cross(n, abs(n.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  float rise = mix(1.0, -dot(view, n), random.y);
  float angle = TURN * random.x;
  vec3 facet = view + n * rise + (tangent * cos(angle) + cross(n, tangent) * sin(angle)) * sqrt(sat(1.0 - rise * rise));
  vec3 way = reflect(-p.view, unit(mix(n * dot(n, facet), facet, alpha)));
  // One that points into the surface is mirrored again by the next facet.
  return way - 2.0 * p.face * min(dot(way, p.face), 0.0);
}

void main() {
  Point p;
  vec4 material = texelFetch(u_albedos, ivec2(gl_FragCoord.xy), 0);
  o_color = vec4(0);
  // A discarded fragment may go on running for its neighbours' sake.
  if (!findPoint(p) || tracedShare(material) == 0.0) return;
  measureViews();
  // The R3 low-discrepancy sequence.
  vec3 random = fract(0.5 + (u_path.x * 9.0 + phase()) * vec3(0.8191725, 0.6710436, 0.5497005));
  vec3 through = vec3(u_exposure);
  vec3 gathered = vec3(0);
  // What the last surface mirrors of the surroundings, if the path leaves the content there.
  vec3 leaving = vec3(0);
  float cone = LEAST_ALPHA;
  float met = 0.0;

  for (int bounce = 0; bounce < BOUNCES; bounce++) {
    float alpha = roughnessIn(material) * roughnessIn(material);
    int end = castRay(p, material, mirroredWay(p, alpha, random.xy), random.zxy);
    if (end == ESCAPED) break;
    met = 1.0;
    if (end == BURIED) {
      diffuseShade = vec3(1);
      leaving = through * mattLight(p.normal) * toLinear(material.rgb) * LEAST_OPEN;
      break;
    }
    random = fract(random.yzx + random.zxy * 2.0);
    cone = max(cone, alpha / 2.0);

    vec3 albedo = toLinear(material.rgb);
    float roughness = roughnessIn(material);
    float metalness = metalnessIn(material);
    float open = max(1.0 - hiddenFromViews(p), LEAST_OPEN);
    Shade shade = quickShade(p, 1.0 - open, albedo);
    diffuseShade = shade.matt;
    keyShade = shade.key;
    gathered += through * albedo * (1.0 - metalness) * mattLight(p.normal);
    through *= reflectance(mix(vec3(0.04), albedo, metalness), 1.0, facingOf(p.normal, p.view), roughness);
    leaving = through * glossLight(p.normal, p.view, sqrt(length(vec2(roughness * roughness, cone))));
    if (bounce < BOUNCES - 1 && largest(through) > FAINTEST * u_exposure) continue;
    leaving *= open;
    break;
  }
  gathered += leaving;
  o_color = vec4(gathered * BRIGHTEST / max(largest(gathered), BRIGHTEST), met);
}
