import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serveSite } from "../support/browser.js";
import { SIMULATED, outputOf } from "../support/cli.js";
import { openFirefox, openWebKit } from "../support/other-browsers.js";

const NAME = "sandbox.DZT";
const PATIENCE_MS = 120_000;

function centreOf(pattern) {
  const widget = [...document.querySelectorAll("#controls > *")].find((each) => RegExp(pattern).test(each.ariaLabel));
  const area = !("drawing" in document.documentElement.dataset) && widget?.getBoundingClientRect();
  return area && [area.x + area.width / 2, area.y + area.height / 2];
}

function pickFile(name, base64) {
  const chosen = new DataTransfer();
  chosen.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
  const picker = document.querySelector("input[type=file]:not([webkitdirectory])");
  picker.files = chosen.files;
  picker.dispatchEvent(new Event("change"));
}

/** The drivers cannot reach a browser's downloads. */
function catchDownload() {
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = new Proxy(URL.createObjectURL, {
    apply(create, _, [blob]) {
      if (blob.type === "application/octet-stream") blob.text().then((text) => (window.downloaded = text));
      return create(blob);
    },
  });
}

for (const [name, open] of Object.entries({ Firefox: openFirefox, WebKit: openWebKit })) {
  test(`in ${name}, a file gives the table that the command line gives`, async (t) => {
    const site = await serveSite();
    t.after(site.close);
    const browser = await open(site.url);
    t.after(browser.close);
    const until = async (work, ...values) => {
      for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(200)) {
        const found = await browser.evaluate(work, ...values);
        if (found) return found;
      }
      assert.fail(`no ${values} in: ${await browser.evaluate(() => document.body.textContent)}`);
    };

    await until(centreOf, "^Open files$");
    await browser.evaluate(catchDownload);
    await browser.evaluate(pickFile, NAME, fs.readFileSync(path.join(SIMULATED, NAME), "base64"));
    await until(centreOf, "^Target 1$");
    // WebKit's driver opens a private window, which stores no files; the page must then say so.
    await until(centreOf, name === "WebKit" ? "^(Saved|Not saved)$" : "^Saved$");
    await browser.clickAt(...(await until(centreOf, "^Export$")));
    await browser.clickAt(...(await until(centreOf, "^Targets .CSV")));
    assert.equal(await until(() => window.downloaded), outputOf(["detect", NAME], { cwd: SIMULATED }));
  });
}
