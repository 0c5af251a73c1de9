// What makes the next visit quick, and possible without a network. The page works without it.
//
// Besides the site itself, each build's cache holds a snapshot: Python's memory with the app
// imported. It is made on this device, since it would take longer to download than it saves.
import { cachePrefix } from "./caching.js";

const SNAPSHOT_DELAY_MS = 1500; // Leave the processor to the first edits.

const cacheName = () => cachePrefix(new URL(".", location)) + BUILD.id;
// Python's memory records what the browser could do, so a newer browser makes its own.
const snapshotKey = () => `snapshot?${encodeURIComponent(navigator.userAgent)}`;

/** Browsers refuse storage over plain HTTP, when the user blocks it, and when the disk is full. */
async function withStorage(use) {
  try {
    return BUILD.assets && (await use());
  } catch (error) {
    console.info("Nothing is kept for the next visit.", error);
  }
}

export const findSnapshot = () =>
  withStorage(() => caches.match(snapshotKey(), { cacheName: cacheName() }));

export const dropSnapshot = () =>
  withStorage(async () => {
    const cache = await caches.open(cacheName());
    await cache.delete(snapshotKey(), { ignoreSearch: true });
  });

async function makeSnapshot({ wasm, boot, app }) {
  await new Promise((resolve) => setTimeout(resolve, SNAPSHOT_DELAY_MS));
  const worker = new Worker(BUILD.assets.runtime, { type: "module" });
  worker.postMessage({ wasm: await wasm, boot: await boot, app: await app });
  const { data } = await new Promise((onmessage, onerror) =>
    Object.assign(worker, { onmessage, onerror }),
  ).finally(() => worker.terminate());
  await dropSnapshot();
  await (await caches.open(cacheName())).put(snapshotKey(), new Response(data));
}

export const prepareNextVisit = (downloads) =>
  withStorage(async () => {
    await navigator.serviceWorker.register("service-worker.js");
    (await navigator.serviceWorker.ready).active.postMessage(BUILD.id);
    if (!(await downloads.snapshot)) await makeSnapshot(downloads);
  });
