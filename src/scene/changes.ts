import type { SceneNode } from './node.ts';
import type { Placement } from './placement.ts';

/** What has changed in a scene's description since it was last drawn, short of its structure. */
export class Changes {
  /** Those whose values have changed, or whose effects depend on something that has moved. */
  readonly nodes: SceneNode[] = [];
  /** Those whose matrix, colour or finish has changed. */
  readonly placements: Placement[] = [];
  /** Those whose pose has changed. */
  readonly poses: Placement[] = [];
  /** Whether items' styles are worked out again in this frame. */
  restyled = false;

  note(node: SceneNode, moved = false): void {
    if (!node.isChanged) this.nodes.push(node);
    node.isChanged = true;
    node.isMoved ||= moved;
  }

  /** `isOurs` spares the nodes that have gone to another scene meanwhile. */
  clear(isOurs: (node: SceneNode) => boolean): void {
    for (const node of this.nodes) if (isOurs(node)) node.isChanged = node.isMoved = false;
    this.nodes.length = this.placements.length = this.poses.length = 0;
    this.restyled = false;
  }
}
