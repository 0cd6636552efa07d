/** Whatever lies over the picture is white on smoked glass, which reads on any page, light or dark. */
export const BADGE =
  'box-sizing:border-box;border:1px solid #fff2;background:#1c1d22d9;color:#fff;box-shadow:0 1px 4px #0003;' +
  '-webkit-backdrop-filter:blur(8px);backdrop-filter:blur(8px);font:13px/1.4 system-ui,sans-serif;text-align:start;';
