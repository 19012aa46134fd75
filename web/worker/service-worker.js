/**
 * Keeps one whole version of the site. A new one is fetched beside it, checked file by file, and takes over only
 * when every tab of the old one has closed.
 */

/**
 * scripts/build-site.js puts in the version, and each file with its hash.
 * @type {{version: string, files: Record<string, string>}}
 */
// @ts-expect-error -- defined at build time
const { version, files } = SITE_CONTENTS; // eslint-disable-line no-undef

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site may share a host.
const prefix = `rootecho ${worker.registration.scope} `;
const cacheName = prefix + version;

async function store() {
  const cache = await caches.open(cacheName);
  await Promise.all(
    Object.entries(files).map(async ([file, integrity]) => {
      const response = await fetch(file, { integrity, cache: "no-cache" });
      // Hosts redirect index.html to its folder, and a redirected response may not answer a navigation.
      await cache.put(
        file,
        new Response(await response.blob(), {
          headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
        }),
      );
    }),
  );
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = new URL(request.url);
  const file = address.pathname.endsWith("/") ? new URL("index.html", address) : address;
  return (await caches.match(file, { cacheName, ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

export {};
