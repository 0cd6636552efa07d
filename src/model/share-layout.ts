import { layouts } from './layout.ts';
import type { Material, Model, Primitive } from './model.ts';
import type { Layout } from './part.ts';
import { Pose } from './pose.ts';

/** For a layout that was worked out elsewhere. */
export function rememberLayout(layout: Layout): Layout {
  layouts.set(layout.model, layout);
  return layout;
}

export const withMaterials = <T extends Primitive>(primitive: T, copyOf: (material: Material) => Material): T => ({
  ...primitive,
  material: copyOf(primitive.material),
  variants: primitive.variants && new Map([...primitive.variants].map(([name, other]) => [name, copyOf(other)])),
});

/** Spares a copy that differs only in its materials from being measured and merged again. */
export function shareLayout(model: Model, copy: Model, copyOf: (material: Material) => Material): void {
  const layout = layouts.get(model);
  if (!layout) return;
  const parts = layout.parts.map((part) => withMaterials(part, copyOf));
  rememberLayout({ ...layout, model: copy, rest: new Pose(copy), parts });
}
