import { attributesOf, codeOf, type LiveScene, MAX_SCALARS, type SceneNode } from '../../core/index.ts';

/** Warnings of per-vertex numbers that a node's effect declares and won't get. None while any of its models is loading. */
export function missingScalars(node: SceneNode): string[] {
  const wanted = codeOf(node.effect!).scalars;
  if (wanted.length > MAX_SCALARS)
    return [`Only ${MAX_SCALARS} numbers can be read by "in float", so "${wanted[MAX_SCALARS]}" is 0.`];
  const covered = (node.scene as LiveScene | undefined)?.nodes.slice(node.scope?.index, node.scope?.end) ?? [];
  const files = covered.flatMap(({ files }) => files.src ?? []);
  if (!wanted.length || !files.length || files.some(({ state }) => state !== 'done')) return [];
  const geometries = files.flatMap(({ value }) => value?.nodes ?? []).flatMap(({ mesh }) => mesh?.primitives ?? []);
  const names = new Set(geometries.flatMap(({ geometry }) => attributesOf(geometry.vertices).map(([name]) => name)));
  const held = [...names].filter((name) => name.startsWith('_')).map((name) => name.slice(1));
  return wanted
    .filter((name) => !held.includes(name.toLowerCase()))
    .map(
      (name) =>
        `Its models have no number "${name}" for each vertex, so that is 0. They have ${held.join(', ') || 'no further numbers'}.`,
    );
}
