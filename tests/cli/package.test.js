import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, SIMULATED, outputOf, scratchFolder } from "../support/cli.js";

test("the npm package runs outside the checkout with nothing but Node", async (t) => {
  const folder = scratchFolder();
  const npm = (args, cwd) => execFileSync("npm", [...args, "--ignore-scripts", "--silent"], { cwd, encoding: "utf8" });
  const tarball = npm(["pack", "--pack-destination", folder], ROOT).trim();
  fs.writeFileSync(path.join(folder, "package.json"), "{}");
  npm(["install", "--offline", `./${tarball}`], folder);

  const command = path.join(folder, "node_modules/.bin/rootecho");
  const args = ["detect", path.join(SIMULATED, "sandbox.DZT")];
  assert.equal(execFileSync(command, args, { cwd: folder, encoding: "utf8" }), outputOf(args));

  const server = spawn(command, ["serve", "--port", "0"], { cwd: folder });
  t.after(() => server.kill());
  const address = String(await once(server.stdout, "data")).match(/http\S+/)[0];
  assert.equal((await fetch(`${address}ui.wasm`)).status, 200);
});
