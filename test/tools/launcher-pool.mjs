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
      try {
        return await busy.get(id).stopSession(id);
      } finally {
        idle.push(busy.get(id));
        busy.delete(id);
      }
    },
  };
}
