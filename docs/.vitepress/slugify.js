/** A heading's anchor as GitHub spells it, so that one link works both there and in the site. */
export const slugify = (title) =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');
