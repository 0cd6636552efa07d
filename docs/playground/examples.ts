const files = import.meta.glob<string>('./examples/*.html', { query: '?raw', import: 'default', eager: true });

/** Markup by title. `1-behind-a-wall.html` is the first, and is called “Behind a wall”. */
export const examples = new Map(
  Object.entries(files).map(([path, markup]) => {
    const words = /\d-(.*)\.html/.exec(path)![1].replaceAll('-', ' ');
    return [words[0].toUpperCase() + words.slice(1), markup];
  }),
);
