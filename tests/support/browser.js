import { execSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { ROOT } from "./cli.js";
import { tap } from "./controls.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const TABLET = { viewport: { width: 1180, height: 820 }, hasTouch: true, isMobile: true };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const programPath = (name) => execSync(`command -v ${name}`, { encoding: "utf8" }).trim();
export const chromiumOptions = (args = []) => ({
  executablePath: programPath(process.env.CHROMIUM ?? "chromium"),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...args],
});

/** Serves a built site from a sub-folder, as a static host might. */
export async function serveSite(folder = path.join(ROOT, "dist/site")) {
  const files = sirv(folder, { dev: true });
  const requested = [];
  const server = createServer((request, response) => {
    if (!request.url.startsWith("/app/")) return response.writeHead(404).end();
    request.url = request.url.slice("/app".length);
    requested.push(request.url);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://localhost:${server.address().port}/app/`,
    requested,
    close: () => server.close().closeAllConnections(),
  };
}

/**
 * Opens the app in headless Chromium. `errors` collects what the page throws; call `close` at the end.
 * With `offline`, the app is visited once, the server is stopped and the page is loaded again.
 */
export async function openApp({ device = DESKTOP, offline = false, hash = "" } = {}) {
  const site = await serveSite();
  const browser = await chromium.launch(chromiumOptions());
  const context = await browser.newContext({ ...device, serviceWorkers: offline ? "allow" : "block" });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(site.url + hash);
  if (offline) {
    await page.evaluate(() => navigator.serviceWorker.ready);
    site.close();
    await context.setOffline(true);
    await page.reload();
  }
  const close = async () => {
    await browser.close();
    site.close();
  };
  return { page, context, site, errors, close };
}

/** The file that a tap on a widget downloads: {name, bytes}. */
export async function downloadOf(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), tap(page, label)]);
  return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
}
