import type { CompressedImage } from '../../model/model.ts';

/** A GPU format, with the transcoder's number for it. */
export interface Target extends Pick<CompressedImage, 'extensions' | 'formats'> {
  basis: number;
  bytesPerTexel: number;
}

const ETC = ['WEBGL_compressed_texture_etc'];
const S3TC = ['WEBGL_compressed_texture_s3tc', 'WEBGL_compressed_texture_s3tc_srgb'];

const BC7: Target = {
  basis: 6,
  bytesPerTexel: 1,
  extensions: ['EXT_texture_compression_bptc'],
  formats: [0x8e8c, 0x8e8d],
};
const ASTC: Target = {
  basis: 10,
  bytesPerTexel: 1,
  extensions: ['WEBGL_compressed_texture_astc'],
  formats: [0x93b0, 0x93d0],
};
const ETC2_RGB: Target = { basis: 0, bytesPerTexel: 0.5, extensions: ETC, formats: [0x9274, 0x9275] };
const ETC2_RGBA: Target = { basis: 1, bytesPerTexel: 1, extensions: ETC, formats: [0x9278, 0x9279] };
const BC1: Target = { basis: 2, bytesPerTexel: 0.5, extensions: S3TC, formats: [0x83f0, 0x8c4c] };
const BC3: Target = { basis: 3, bytesPerTexel: 1, extensions: S3TC, formats: [0x83f3, 0x8c4f] };

/**
 * The format that loses least, of those that the GPU has. ETC1S is a part of ETC2, and UASTC of ASTC. BC7 comes before
 * both, as it is nearly as true, and desktop drivers that offer the other two as well may unpack them in secret.
 */
export function bestTarget(
  isEtc1s: boolean,
  isOpaque: boolean,
  enable?: (name: string) => boolean,
): Target | undefined {
  const [etc2, s3tc] = isOpaque ? [ETC2_RGB, BC1] : [ETC2_RGBA, BC3];
  const order = isEtc1s ? [BC7, etc2, ASTC, s3tc] : [BC7, ASTC, etc2, s3tc];
  return enable && order.find(({ extensions }) => extensions.every(enable));
}
