// Binary STL has two spare bytes for each facet. Exporters put five bits a channel in them, in three different ways.
import { toLinear } from '../../math/srgb.ts';
import { PLAIN_GREY } from '../surface.ts';

const TOP_BIT = 0x8000;

const level = (linear: number) => Math.round(linear * 0xffff);
const LEVELS = Array.from({ length: 32 }, (_, step) => level(toLinear(step / 31)));

/** A facet's colour, in linear light up to 65,535. */
export type Palette = (packed: number, channel: number) => number;

/** `used` marks each value that a facet has. Without a known header, those values may be anything, and are no colours. */
export function choosePalette(header: string, used: Uint8Array): Palette | undefined {
  const hasTopBit = used.includes(1, TOP_BIT);
  const hasOthers = used.subarray(1, TOP_BIT).includes(1);
  const redFirst: Palette = (packed, channel) => LEVELS[(packed >> (channel * 5)) & 31];
  const whereMarked = (palette: Palette): Palette | undefined =>
    hasTopBit ? (packed, channel) => (packed & TOP_BIT ? palette(packed, channel) : level(PLAIN_GREY)) : undefined;

  const shared = /COLOR=(...)/s.exec(header)?.[1];
  // VisCAM and SolidView, and MeshLab when it is asked to follow them: blue comes first.
  if (!shared) {
    const isKnown = /VCG|MeshLab|VisCAM|SolidView/i.test(header);
    return isKnown ? whereMarked((packed, channel) => redFirst(packed, 2 - channel)) : undefined;
  }
  // MeshLab copies Materialise's header, always in grey and with no comma, but means the opposite by the top bit.
  const isMeshLab = header.includes('MATERIAL=') && (shared === '\x7f\x7f\x7f' || !header.includes(',MATERIAL='));
  if (isMeshLab && !hasOthers) return whereMarked(redFirst);
  // Materialise: the top bit selects the header's colour. Nothing but zeros means no colours, rather than all black.
  const sharedLevels = [0, 1, 2].map((channel) => level(toLinear(shared.charCodeAt(channel) / 255)));
  const isBlank = !hasTopBit && !hasOthers;
  return (packed, channel) => (isBlank || packed & TOP_BIT ? sharedLevels[channel] : redFirst(packed, channel));
}
