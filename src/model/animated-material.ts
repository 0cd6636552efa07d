import { isPending, type Material, type MaterialField, type TextureMap } from './model.ts';

/** A material, or one of its layers, by field. */
export const fieldsOf = (material: Material, { layer }: MaterialField) =>
  (layer ? material[layer] : material) as Record<string, unknown> | undefined;

/** A layer is replaced whole, so that a shallow copy of the material is safe to change. */
export function setField(material: Material, { layer, key }: MaterialField, value: unknown): void {
  Object.assign(material, layer ? { [layer]: { ...(material[layer] as object), [key]: value } } : { [key]: value });
}

/** A `TextureMap`'s transform, from the offset, rotation and scale of KHR_texture_transform. */
export function uvMatrix([x, y, rotation, u, v]: number[]): number[] {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [cos * u, -sin * u, sin * v, cos * v, x, y];
}

/** A copy of an animated material, with these values of a pose. */
export function materialAt(material: Material, poseValues: Float64Array): Material {
  const copy = { ...material };
  for (const field of material.animated!) {
    const values = [...poseValues.subarray(field.offset, field.offset + field.size)];
    let value: unknown = values.length > 1 ? values : values[0];
    if (field.key === 'emissive') {
      // Without its texture, the factor would flood the whole surface.
      if (field.isTextured && (!copy.emissiveMap || isPending(copy.emissiveMap.image))) continue;
      value = values.slice(0, 3).map((level) => level * values[3]);
    } else if (field.isTextured) {
      const map = fieldsOf(copy, field)?.[field.key] as TextureMap | undefined;
      value = map && { ...map, transform: uvMatrix(values) };
    }
    setField(copy, field, value);
  }
  return copy;
}
