// A CMS or word processor curls quotes. HTML then takes those around a value for part of it.

/** Without a pair of curly quotes around the whole of it. */
export const unquote = (text: string): string =>
  text.replace(/^[“-„″«»]([^“-„″«»]*)[“-„″«»]$|^[‘-‛′]([^‘‚‛]*)[‘-‛′]$/, '$1$2').trim();

/** For comparing names, whose apostrophes and inch marks may have been curled too. */
export const straighten = (text: string): string =>
  unquote(text)
    .replace(/[“-„″]/g, '"')
    .replace(/[‘-‛′]/g, "'");
