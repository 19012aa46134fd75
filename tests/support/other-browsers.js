/** Firefox and WebKit, which Playwright cannot drive as Debian ships them. Each gives {evaluate, clickAt, close}. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { programPath } from "./browser.js";

/** Both need a display for WebGL. */
async function virtualDisplay() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const number = String(await once(server.stdout, "data")).trim();
  return { env: { ...process.env, DISPLAY: `:${number}`, LIBGL_ALWAYS_SOFTWARE: "1" }, close: () => server.kill() };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function openFirefox(url) {
  const display = await virtualDisplay();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: programPath("firefox-esr || command -v firefox"),
    headless: false,
    env: display.env,
    timeout: 120_000,
    defaultViewport: { width: 1200, height: 700 },
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  const [page] = await browser.pages();
  await page.goto(url, { timeout: 120_000 });
  return {
    evaluate: (work, ...values) => page.evaluate(work, ...values),
    clickAt: (x, y) => page.mouse.click(x, y),
    close: () => browser.close().finally(display.close),
  };
}

export async function openWebKit(url) {
  const [display, port] = [await virtualDisplay(), await freePort()];
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env: display.env, stdio: "ignore" });
  const call = async (route, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${route}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  while (driver.exitCode === null && !(await call("/status", undefined, "GET").catch(() => false))) await sleep(100);
  const session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  await call(`${session}/window/rect`, { width: 1200, height: 800 });
  await call(`${session}/url`, { url });
  return {
    evaluate: (work, ...args) => call(`${session}/execute/sync`, { script: `return (${work})(...arguments)`, args }),
    clickAt(x, y) {
      const actions = [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      return call(`${session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    close: () => call(session, undefined, "DELETE").finally(() => [driver.kill(), display.close()]),
  };
}
