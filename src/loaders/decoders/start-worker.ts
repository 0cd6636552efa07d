interface Policy {
  createScriptURL(url: string): string;
}
declare const trustedTypes: { createPolicy(name: string, rules: Policy): Policy } | undefined;

// It is private to this module, which passes it only our own scripts.
const rules: Policy = { createScriptURL: (url) => url };
let policy: Policy | undefined;

/** Rejects where the page's Content-Security-Policy allows no such worker. */
export async function startWorker(script: string): Promise<Worker> {
  const url = new URL(script, location.href);
  // A worker must come from the page's own origin, but may import from any.
  const stub =
    url.origin !== origin &&
    URL.createObjectURL(new Blob([`import ${JSON.stringify(url)}`], { type: 'text/javascript' }));
  try {
    policy ??= typeof trustedTypes === 'undefined' ? rules : trustedTypes.createPolicy('effect-scene', rules);
    const worker = new Worker(policy.createScriptURL(stub || url.href), { type: 'module' });
    await nextMessage(worker);
    return worker;
  } finally {
    if (stub) URL.revokeObjectURL(stub);
  }
}

export const nextMessage = <T>(worker: Worker) =>
  new Promise<T>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<T>) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(new Error('the decoder stopped'));
    };
  });
