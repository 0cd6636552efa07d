import { currentGpu, DrawMaker, GpuRefs, type LiveScene, type RenderHooks, sleep } from '../../core/index.ts';

const POLL_MILLISECONDS = 10;

/**
 * Compiles the programs of the draws that `make` asks for, while the scene goes on drawing without them. A new draw
 * list would hold the picture still until they were ready, just as the reader begins to turn it.
 */
export async function compileAhead(
  scene: LiveScene,
  make: (maker: DrawMaker) => void,
  shade?: RenderHooks['extendProgram'],
) {
  const { list } = scene;
  if (!list || !scene.isDrawable || !scene.visible) return;
  const { gpu } = list;
  const refs = new GpuRefs(gpu);
  make(
    new DrawMaker(refs, list.records, (...request) => {
      list.shade(...request);
      shade?.(...request);
    }),
  );
  const programs = [...refs.programs.values()];
  while (gpu === currentGpu() && !programs.every((program) => gpu.programs.isReady(program))) {
    await sleep(POLL_MILLISECONDS);
  }
  // Programs that nobody holds are kept for a while.
  if (gpu === currentGpu()) refs.release();
}
