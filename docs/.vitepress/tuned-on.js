/** The first example on an effect's page gets sliders for that effect. `path` is from docs/. */
export const tunedOn = (path) => /^elements\/((?!effect-).*)\.md/.exec(path)?.[1];
