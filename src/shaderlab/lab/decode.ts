/**
 * A shader file's text. Code is ASCII, so comments in another encoding do no harm, except that the second byte of a
 * character in Shift-JIS or GBK can be a backslash, which would join the next line to the comment.
 */
export const decodeShader = (bytes: Uint8Array): string =>
  new TextDecoder().decode(bytes).replaceAll('\ufffd\\', '\ufffd');
