import { expect } from '@open-wc/testing';
import { blobUrl, loadUrl, primitivesOf } from './support.js';

/** Whatever was done to a file, it gives a model that is safe to draw, or a refusal that is no crash. */
export async function expectSoundOrRefused(body, label) {
  const model = await loadUrl(blobUrl(body)).catch((error) => {
    expect(error.kind, `${label}: ${error.message}`).to.be.oneOf(['invalid', 'limit', 'unsupported']);
  });
  for (const { geometry } of model ? primitivesOf(model) : []) {
    const { vertices, indices = [] } = geometry;
    const count = vertices.position.array.length / 3;
    expect(vertices.position.array.every(Number.isFinite), label).to.equal(true);
    expect(
      indices.every((index) => index < count),
      label,
    ).to.equal(true);
    for (const data of Object.values(vertices)) if (data) expect(data.array.length, label).to.equal(count * data.size);
  }
  for (const { translation, rotation, scale } of model?.nodes ?? []) {
    expect([...translation, ...rotation, ...scale].every(Number.isFinite), label).to.equal(true);
  }
}

const ODD_NUMBERS = ['-1', '0', '7', '1.5', '1e39', '1e300', '4294967295', 'NaN', ''];

/** The text with a few of its numbers replaced, or a piece cut out. */
export function damageText(text, random) {
  const at = Math.floor(random() * text.length);
  if (random() < 0.25) return text.slice(0, at) + text.slice(at + Math.floor(random() * 40));
  return text.replace(/(?<=[\s"])-?[\d.]+(?=[\s"])/g, (number) =>
    random() < 0.03 ? ODD_NUMBERS[Math.floor(random() * ODD_NUMBERS.length)] : number,
  );
}

/** The bytes with a few changed, or cut off. */
export function damageBytes(bytes, random) {
  if (random() < 0.2) return bytes.slice(0, Math.floor(random() * bytes.length));
  const damaged = bytes.slice();
  for (let i = 0; i < 3; i++) damaged[Math.floor(random() * bytes.length)] = random() * 256;
  return damaged;
}
