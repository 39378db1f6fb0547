import { sleep } from "../api";

let worker: Worker | undefined;

/**
 * As `sleep`, but on time in a hidden tab. There a browser may run a page's timers only once a
 * minute, while it leaves a worker's alone.
 */
export async function sleepUnthrottled(ms: number, stop: AbortSignal): Promise<void> {
  if (!document.hidden) return sleep(ms, stop);
  worker ??= new Worker(new URL("./timer.worker.ts", import.meta.url));
  const { port1, port2 } = new MessageChannel();
  const rung = new Promise((resolve) => {
    port1.onmessage = resolve;
  });
  worker.postMessage(ms, [port2]);
  await Promise.race([rung, sleep(ms, stop)]); // the worker's script may have failed to load
  port1.close();
}
