const SIGNIFICANT_DIGITS = 4;

/** A length as a reader of this language writes it: to four figures, unless the number of `decimals` is given. */
export function lengthWriter(language: string, decimals: number | null): (length: number) => string {
  // Only the language decides the decimal sign, and the rest of a page's `lang` may not be valid.
  const locale = /^[a-z]{2,3}(?![a-z])/i.exec(language)?.[0] ?? 'en';
  const digits = decimals === null ? undefined : Math.round(decimals);
  const format = new Intl.NumberFormat(locale, {
    useGrouping: false,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits ?? 12,
  });
  const rounded = (length: number) =>
    Math.abs(length) < 10 ** SIGNIFICANT_DIGITS ? +length.toPrecision(SIGNIFICANT_DIGITS) : Math.round(length);
  return (length) => format.format(digits === undefined ? rounded(length) : length);
}
