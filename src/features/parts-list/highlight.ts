import shader from '../../../shaders/parts-highlight.frag.glsl?raw';
import {
  cached,
  type DrawMaker,
  type Item,
  itemsOf,
  type RenderPass,
  type Row,
  type StagedPasses,
} from '../../core/index.ts';
import { depthPasses, SHAPES } from './depth-passes.ts';

const isThere = ({ listedPresence }: Item) => listedPresence !== 'gone';

/**
 * Lights one row's parts, over all that hides them. Their depths go to a layer, from which a screen pass shades them.
 * Pointing at another row only swaps that layer's draws, so it costs no new draw list.
 */
export class Highlight {
  row?: Row;
  /** In sRGB. */
  readonly color = new Float32Array(4);

  passesFor(maker: DrawMaker, rows: Row[]): StagedPasses {
    // Their programs then compile with the scene's own, and not at the first hover.
    for (const row of rows) for (const item of itemsOf(row)) if (isThere(item)) maker.templateOf(item, SHAPES);
    const draws = new Map<Row, RenderPass['draws']>();
    const [layer, light] = depthPasses(maker, 'the lit parts', shader, { u_highlight: this.color });
    const update = () => {
      const { row } = this;
      layer.draws = row ? cached(draws, row, () => maker.meshes(itemsOf(row).filter(isThere), SHAPES)) : [];
    };
    return { postprocess: [{ name: 'parts list', passes: [layer, light], update }] };
  }
}
