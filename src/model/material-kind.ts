import { idOf, memoizeWeakly } from '../util/cached.ts';
import type { Material } from './model.ts';

/** What the renderer reads for each part, so that parts which differ only in these can share a draw. */
const PER_PART =
  /olor$|^(name|emissive|metalness|roughness|ior|dispersion|factor|strength|rotation|thickness(Min|Max)?|attenuationDistance)$/;

/** Fields in one order, however the object was built, and images by identity. */
function canonical(key: string, value: unknown): unknown {
  // Uniforms that a clip changes cannot be shared.
  if (key === 'image' || key === 'animated') return idOf(value as object);
  if (value !== undefined && PER_PART.test(key)) return 0;
  if (typeof value !== 'object' || !value || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Equal for materials that differ only in name, colours and factors, and so have the same layers and maps. */
export const materialKind = memoizeWeakly((material: Material): string => JSON.stringify(material, canonical));
