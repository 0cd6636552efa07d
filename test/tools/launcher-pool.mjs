/**
 * One launcher that gives each running test file a browser to itself, started when first needed.
 * Tabs would share one software GPU thread, and those in the background get no frames.
 */
export function launcherPool(launchers) {
  const idle = [...launchers];
  const busy = new Map();
  return {
    name: launchers[0].name,
    type: launchers[0].type,
    concurrency: launchers.length,
    initialize: (...args) => Promise.all(launchers.map((launcher) => launcher.initialize(...args))),
    stop: () => Promise.all(launchers.map((launcher) => launcher.stop())),
    isActive: (id) => busy.has(id),
    getPage: (id) => (busy.get(id) ?? launchers[0]).getPage(id),
    getBrowserUrl: (id) => (busy.get(id) ?? launchers[0]).getBrowserUrl(id),
    startDebugSession: (id, url) => launchers[0].startDebugSession(id, url),
    startSession(id, url) {
      busy.set(id, idle.pop());
      return busy.get(id).startSession(id, url);
    },
    async stopSession(id) {
      const launcher = busy.get(id);
      try {
        return await launcher.stopSession(id);
      } finally {
        // The launcher would hand the tab to the next file, with whatever input and emulation this one left in it.
        await launcher.inactivePages.pop()?.puppeteerPage.close();
        idle.push(launcher);
        busy.delete(id);
      }
    },
  };
}
