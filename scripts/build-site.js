/** Assembles dist/site (the app) and dist/cli (the command line) from the WASM build, web/, assets/ and models/. */
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { writeNotices } from "./notices.js";

const WASM = "build/wasm/bin";
const STAGE = "build/dist";
const SITE = `${STAGE}/site`;
const CLI = `${STAGE}/cli`;

/** @type {Set<string>} */
const bundledFiles = new Set();

/** @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  const { metafile } = await build({
    bundle: true,
    format: "esm",
    minify: true,
    metafile: true,
    logLevel: "error",
    chunkNames: "chunks/[name]-[hash]",
    plugins: [
      {
        name: "wasm",
        setup: (builder) =>
          builder.onResolve({ filter: /^#wasm\// }, (module) => ({
            path: path.resolve(WASM, path.basename(module.path)),
          })),
      },
    ],
    ...options,
  });
  for (const file of Object.keys(metafile?.inputs ?? {})) bundledFiles.add(file);
}

/** @type {(folder: string, pattern: RegExp, target: string) => void} */
function copyMatching(folder, pattern, target) {
  for (const name of fs.readdirSync(folder).filter((candidate) => pattern.test(candidate))) {
    fs.cpSync(`${folder}/${name}`, `${target}/${name}`, { recursive: true });
  }
}

function engineHash() {
  const models = fs.readdirSync("models").filter((name) => name.endsWith(".onnx"));
  const hash = createHash("sha256").update(fs.readFileSync(`${WASM}/engine.wasm`));
  for (const name of models.sort()) hash.update(fs.readFileSync(`models/${name}`));
  return hash.digest("base64");
}

async function buildSite() {
  const target = ["safari16.4", "chrome111", "firefox115"];
  if (fs.existsSync(`${WASM}/ui.js`))
    await bundle({
      entryPoints: ["web/page/main.js"],
      outdir: SITE,
      splitting: true,
      target,
      define: { ENGINE_HASH: JSON.stringify(engineHash()) },
    });
  await bundle({ entryPoints: { worker: "web/worker/worker.js" }, outdir: SITE, target });
  await bundle({
    entryPoints: { hdf5: "h5wasm" },
    outdir: SITE,
    external: ["node:*", "module"],
    charset: "utf8",
    target,
  });
  copyMatching("web", /\.(html|css|webmanifest)$/, SITE);
  copyMatching(WASM, /^(ui|engine)\.wasm$/, SITE);
  if (fs.existsSync("models")) copyMatching("models", /\.onnx$/, `${SITE}/models`);
  if (fs.existsSync("assets")) fs.cpSync("assets", `${SITE}/assets`, { recursive: true, dereference: true });
  copyMatching("tests/data/simulated", /^(three-depths|trench-diameters|mixed-1)\.DZT$/, `${SITE}/assets/samples`);
  fs.cpSync("node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm", `${SITE}/onnxruntime.wasm`);
}

async function buildCommandLine() {
  await bundle({
    entryPoints: { rootecho: "web/node/rootecho.js", worker: "web/node/worker.js", hdf5: "h5wasm/node" },
    outdir: CLI,
    splitting: true,
    // Beside the entry points, as they find the site by their own address.
    chunkNames: "[name]-[hash]",
    platform: "node",
    target: "node20",
    define: { ENGINE_HASH: JSON.stringify(engineHash()) },
    // Some dependencies are CommonJS.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  });
  fs.cpSync(`${WASM}/cli.wasm`, `${CLI}/cli.wasm`);
  fs.chmodSync(`${CLI}/rootecho.js`, 0o755);
}

/** Last, as it lists every other file of the site. */
async function buildServiceWorker() {
  const hash = (/** @type {Buffer | string} */ content) => createHash("sha256").update(content).digest("base64");
  const names = fs.readdirSync(SITE, { recursive: true, encoding: "utf8" }).sort();
  const files = Object.fromEntries(
    names
      .filter((name) => fs.statSync(`${SITE}/${name}`).isFile())
      .map((name) => [name, `sha256-${hash(fs.readFileSync(`${SITE}/${name}`))}`]),
  );
  const define = { SITE_CONTENTS: JSON.stringify({ version: hash(JSON.stringify(files)), files }) };
  await bundle({ entryPoints: ["web/worker/service-worker.js"], outdir: SITE, format: "iife", define });
}

fs.rmSync(STAGE, { recursive: true, force: true });
await Promise.all([buildSite(), buildCommandLine()]);
writeNotices(`${SITE}/notices.txt`, bundledFiles);
await buildServiceWorker();
// A failed build leaves the last good one in place.
fs.rmSync("dist", { recursive: true, force: true });
fs.renameSync(STAGE, "dist");
