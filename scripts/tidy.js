/**
 * Runs clang-tidy on the C++ under the paths given, or on all of it. A file is checked again only when it, a header
 * that it includes or the rules have changed.
 */
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

const TOOLCHAIN = process.env.ROOTECHO_TOOLCHAIN ?? path.resolve("build/toolchain");
const WORK = `${TOOLCHAIN}/tools/tidy`;
const run = promisify(execFile);

/** @typedef {{file: string, directory: string, command: string}} Compilation */

/** @param {(string | Buffer)[]} parts */
const digest = (parts) => parts.reduce((hash, part) => hash.update(part), createHash("md5")).digest("hex");

/** @type {(preset: string) => Compilation[]} */
function compilationsOf(preset) {
  const database = `build/${preset}/compile_commands.json`;
  return fs.existsSync(database) ? JSON.parse(fs.readFileSync(database, "utf8")) : [];
}

/**
 * The options that decide how a file parses. The precompiled header is left out, so a missing include shows here.
 * @param {Compilation} compilation
 */
function optionsOf({ command }) {
  const own = command.match(/(?<= )(-[DI]\S+|-std=\S+|--embed-dir=\S+|-(isystem|idirafter) \S+)/g) ?? [];
  const system = command.includes("em++") ? WASM_SYSTEM : NATIVE_SYSTEM;
  return [...own.flatMap((option) => option.replaceAll('\\"', '"').split(" ")), ...system, "-w"];
}

const SYSROOT = `${TOOLCHAIN}/emscripten-cache/sysroot`;
const WASM_SYSTEM = [
  "--target=wasm32-unknown-emscripten",
  `--sysroot=${SYSROOT}`,
  "-msimd128",
  "-fwasm-exceptions",
  `-idirafter${SYSROOT}/include/compat`,
  `-idirafter${SYSROOT}/include/SDL2`,
];

/** The standard library that the build's compiler uses, which clang-tidy's own would not find. */
const NATIVE_SYSTEM = execFileSync("sh", ["-c", "clang++ -v -E -x c++ /dev/null 2>&1"], { encoding: "utf8" })
  .split("<...> search starts here:")[1]
  .split("End of search list")[0]
  .trim()
  .split(/\s+/)
  .filter((folder) => !folder.includes("/lib/clang/"))
  .map((folder) => `-isystem${folder}`)
  .concat("-nostdlibinc");

/** @type {(file: string, seen?: Map<string, string>) => Map<string, string>} */
function withIncluded(file, seen = new Map()) {
  if (seen.has(file) || !fs.existsSync(file)) return seen;
  const content = fs.readFileSync(file, "utf8");
  seen.set(file, content);
  for (const [, name] of content.matchAll(/#include "(.+)"/g)) {
    for (const folder of ["src", "tests", path.dirname(file)]) withIncluded(path.resolve(folder, name), seen);
  }
  return seen;
}

/** @param {Compilation} compilation */
async function check(compilation) {
  const stamp = `${WORK}/${digest([fs.readFileSync(".clang-tidy"), ...withIncluded(compilation.file).values()])}`;
  if (fs.existsSync(stamp)) return;
  const options = optionsOf(compilation);
  await run("clang-tidy", ["--quiet", compilation.file, "--", ...options], { cwd: compilation.directory }).then(
    () => fs.writeFileSync(stamp, ""),
    (error) => {
      console.error(error.stdout || error.message);
      process.exitCode = 1;
    },
  );
}

const roots = (process.argv.length > 2 ? process.argv.slice(2) : ["src", "tests", "models"]).map((root) =>
  path.resolve(root),
);
// Later presets win; only the page and the entry points are left to the WASM build.
const byFile = new Map(["wasm", "native", "sanitize"].flatMap(compilationsOf).map((entry) => [entry.file, entry]));
const queue = [...byFile.values()].filter(
  ({ file }) => fs.existsSync(file) && roots.some((root) => file.startsWith(root)),
);
console.log(`clang-tidy: ${queue.length} files`);
fs.mkdirSync(WORK, { recursive: true });
await Promise.all(
  Array.from({ length: Number(process.env.JOBS ?? availableParallelism()) }, async () => {
    for (let next; (next = queue.shift());) await check(next);
  }),
);
