import { Context, Names } from './check/context.ts';
import { fragmentEntry, vertexEntry } from './check/entry.ts';
import { checkExpression } from './check/expressions.ts';
import { checkBlock } from './check/statements.ts';
import { fail } from './error.ts';
import { writeStage } from './output/glsl.ts';
import type { Program, ProgramRequest } from './program.ts';
import { expandSurface } from './surface/surface.ts';
import { Unit } from './unit.ts';

const CHECKS = { expression: checkExpression, block: checkBlock };

/** Compiles one `CGPROGRAM` or `HLSLPROGRAM` to GLSL. It throws a `ShaderError` at the first mistake. */
export function compileProgram(request: ProgramRequest): Program {
  const at = request.blocks.at(-1)!;
  const unit = new Unit(request);
  const names = new Names();
  const vertex = new Context('vertex', unit, names, CHECKS, at);
  const fragment = new Context('fragment', unit, names, CHECKS, at);
  const { entries, keywordSets } = unit.pragmas;
  const surface = entries.surface && expandSurface(fragment, entries.surface);
  const entry = (stage: string) => entries[stage]?.[0] ?? fail(`The program has no "#pragma ${stage}"`, at);
  const [vertexName, fragmentName] = [entry('vertex'), entry('fragment')];
  const fragmentInterface = fragmentEntry(fragment, fragmentName);
  const vertexInterface = vertexEntry(vertex, vertexName, fragmentInterface.varyings);
  return {
    vertex: writeStage(vertex, vertexInterface),
    fragment: writeStage(fragment, fragmentInterface),
    colorSpace: unit.colorSpace,
    keywordSets: [...keywordSets.values()],
    surface,
  };
}
