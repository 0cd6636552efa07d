// OBJ and MTL files do not state their encoding. Their text is kept as one character for each byte, so that names in
// any encoding match their like and no other. ASCII stands for itself, and other bytes for U+F780 to U+F7FF.

const utf8 = new TextDecoder();
const utf16 = new TextDecoder('utf-16le');

/** Without byte-order marks, and with spaces for the no-break spaces of copied text and the NULs that pad names. */
export const rawText = (bytes: Uint8Array): string =>
  utf16
    .decode(new Uint16Array(bytes).map((byte) => (byte < 0x80 ? byte : 0xf700 + byte)))
    .replaceAll('\uf7ef\uf7bb\uf7bf', '')
    .replaceAll('\uf7c2\uf7a0', ' ')
    .replaceAll('\0', ' ');

const bytesOf = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

/** As UTF-8, for people to read. */
export const readable = (text: string): string => utf8.decode(bytesOf(text));

export const isUtf8 = (text: string): boolean => !readable(text).includes('\ufffd');

/** One step of a path, with its very bytes. */
export const escapeBytes = (text: string): string =>
  text.replace(/[^\w.~!'()*-]/g, (letter) => `%${bytesOf(letter)[0].toString(16).toUpperCase().padStart(2, '0')}`);

/** "Material #25" and "Bolt # 2" are names, but "Blue # the lid" is a name and a comment. */
export const withoutComment = (text: string): string => text.replace(/(^|\s)#(?!\s*\d+$)(\s.*|$)/, '').trimEnd();

export const nameOf = (text: string): string => readable(withoutComment(text));
