import { LoadError } from '../errors.ts';
import type { Flaws } from '../flaws.ts';
import { Finishes } from './finishes.ts';
import { type Package, partName } from './package.ts';
import { parsePart } from './parse-part.ts';
import type { ModelPart } from './resources.ts';
import type { Textures } from './textures.ts';
import { readXml, text } from './xml.ts';

export type Part = ModelPart & { finishes: Finishes };

const RELATIONSHIPS = '_rels/.rels';
const USUAL_ROOT = '3D/3dmodel.model';

/** A file's model parts, each parsed when it is first needed. */
export class Parts {
  private readonly parsed = new Map<string, Part>();
  private readonly counts = { objects: 0 };

  constructor(
    private readonly archive: Package,
    private readonly textures: Textures,
    private readonly flaws: Flaws,
  ) {}

  async root(): Promise<Part> {
    const { archive } = this;
    const targets: string[] = [];
    if (archive.has(RELATIONSHIPS)) {
      await readXml(archive, RELATIONSHIPS, {
        open: (_, { Type, Target }) => Type?.endsWith('/3dmodel') && targets.push(text(Target)),
      });
    }
    const path = [...targets, USUAL_ROOT].find((each) => archive.has(each));
    if (path) return this.at(path);
    // People unpack a 3MF, and then zip its folder.
    const isNested = archive.names.some((name) => name.endsWith(partName(USUAL_ROOT)));
    throw new LoadError(
      isNested ? "its model is inside a folder; zip the folder's contents instead" : 'its zip holds no 3D model',
    );
  }

  async at(path: string): Promise<Part> {
    const name = partName(path);
    if (!this.parsed.has(name)) {
      const part = await parsePart(this.archive, path, this.flaws, this.counts);
      this.parsed.set(name, { ...part, finishes: new Finishes(part, this.textures, this.flaws) });
    }
    return this.parsed.get(name)!;
  }
}
