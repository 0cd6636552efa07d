import { decode, Parser } from 'saxen';
import { LoadError } from '../errors.ts';
import { checkLimit } from '../limits.ts';
import type { Package } from './package.ts';

/** Values are as written. `text()` undoes their entities. */
export type Attributes = Record<string, string | undefined>;

/** Names come without their prefix, which each exporter chooses for itself. */
export interface Listener {
  open(name: string, attributes: Attributes): void;
  close?(name: string): void;
}

/** Far more than the longest real tag, which is a finely painted triangle. */
const MAX_TAG_LENGTH = 2 ** 24;

export const text = (value: string | undefined): string => decode(value ?? '').trim();

const localName = (name: string) => (name.includes(':') ? name.slice(name.indexOf(':') + 1) : name);

/** An attribute of an extension, whatever its prefix. */
export const extensionAttribute = (attributes: Attributes, name: string): string | undefined =>
  Object.entries(attributes).find(([key]) => localName(key) === name)?.[1];

/** Parses a part while it is unpacked, so that its text is never held whole. No entity or DTD is ever expanded. */
export async function readXml(archive: Package, path: string, listener: Listener): Promise<void> {
  const refuse = ({ message }: Error) => {
    throw new LoadError(`its part "${path}" is not well-formed XML in UTF-8 (${message})`);
  };
  let sinceTag = 0;
  const parser = new Parser()
    .on('error', refuse)
    .on('warn', refuse)
    .on('openTag', (name, attributes) => {
      sinceTag = 0;
      listener.open(localName(name), attributes() || {});
    });
  if (listener.close) parser.on('closeTag', (name) => listener.close!(localName(name)));

  const decoder = new TextDecoder();
  let waiting = '';
  await archive.read(path, (piece) => {
    waiting += decoder.decode(piece, { stream: true });
    // The parser starts an unfinished tag again at each write, so a long one gets ever larger writes.
    if (waiting.length < sinceTag) return;
    checkLimit((sinceTag += waiting.length), MAX_TAG_LENGTH, 'characters in one tag');
    parser.write(waiting);
    waiting = '';
  });
  parser.write(waiting).end();
}
