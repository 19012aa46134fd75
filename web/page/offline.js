/** @typedef {"unavailable" | "loading" | "ready" | "update_waiting" | "failed"} OfflineState */

/**
 * Installs the service worker, which stores the whole site, and reports how far that is.
 * @param {(state: OfflineState) => void} onState
 */
export async function keepOffline(onState) {
  // Plain http has no service workers.
  if (!navigator.serviceWorker) return onState("unavailable");
  onState(navigator.serviceWorker.controller ? "ready" : "loading");
  const registration = await navigator.serviceWorker.register("service-worker.js").catch(() => undefined);
  if (!registration) return onState(navigator.serviceWorker.controller ? "ready" : "failed");

  const report = () => {
    const { active, installing, waiting } = registration;
    if (active) onState(waiting ? "update_waiting" : "ready");
    else onState(installing || waiting ? "loading" : "failed");
  };
  const follow = () => registration.installing?.addEventListener("statechange", report);
  registration.addEventListener("updatefound", follow);
  follow();
  report();
}

/** Whether the browser promises to keep what is stored. Safari decides by whether the app is on the Home Screen. */
export async function askToKeepStorage() {
  return (await navigator.storage?.persist?.()) ?? false;
}
