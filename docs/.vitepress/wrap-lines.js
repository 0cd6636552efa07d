/** A longer token, such as an `alt` text, would not fit a phone. */
const LONGEST_WORD = 28;

/** A Shiki transformer that lets site.css wrap a long line of HTML between attributes, under its own indent. */
export const wrapLines = {
  line(line, number) {
    if (this.options.lang !== 'html') return;
    const indent = /^ */.exec(this.source.split('\n')[number - 1])[0].length;
    line.properties.style = `--indent:${indent + 2}ch`;
    // Tokens don't wrap, so their leading spaces move out from them.
    line.children = line.children.flatMap((token) => {
      const [text] = token.children;
      const [spaces] = /^ */.exec(text.value);
      text.value = text.value.slice(spaces.length);
      const isProse = /^[^"']+ /.test(text.value);
      if (isProse || text.value.length > LONGEST_WORD) token.properties.class = 'long';
      return spaces ? [{ type: 'text', value: spaces }, token] : [token];
    });
  },
};
