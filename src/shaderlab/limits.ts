/** Past any of these a program is refused. Each is far above what a hand-written shader needs. */
export const LIMITS = {
  /** Tokens read from files, and again tokens made by macros. A 200-line shader has about 2,000. */
  tokens: 500_000,
  /** Includes within includes. A file that includes itself with no guard ends here. */
  includeDepth: 32,
  /** Brackets, blocks, operators, macros or calls within each other. Browsers refuse GLSL that nests 256 deep. */
  nesting: 200,
  /** Numbers in one array or struct. */
  components: 16_384,
  /** Turns of all loops together, for one vertex or pixel. More would hang the GPU. */
  loopTurns: 65_536,
  /** Calls in one function once all are inlined, as drivers do. */
  calls: 10_000,
};
