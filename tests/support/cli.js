import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const COMMAND = path.join(ROOT, "dist/cli/rootecho.js");
export const SIMULATED = path.join(ROOT, "tests/data/simulated");
export const SHARED = process.env.ROOTECHO_SHARED ?? path.join(ROOT, "../shared");
export const SHARED_DATA = path.join(SHARED, "data");

/** Options for a test that reads SHARED_DATA. */
export const needsSharedData = {
  skip: !fs.existsSync(SHARED_DATA) && "the real radar files are not at ../shared/data",
};

/** Runs the built command line: {status, stdout, stderr}. */
export function rootecho(args, options = {}) {
  return spawnSync(process.execPath, [COMMAND, ...args.map(String)], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    ...options,
  });
}

/** The standard output of a command that must succeed. */
export function outputOf(args, options) {
  const { status, stdout, stderr } = rootecho(args, options);
  if (status !== 0) throw new Error(`rootecho ${args.join(" ")} gave ${status}: ${stderr}`);
  return stdout;
}

/** What --timings prints for a command. */
export function timingsOf(args, options) {
  return JSON.parse(
    rootecho([...args, "--timings"], options)
      .stderr.trim()
      .split("\n")
      .at(-1),
  );
}

/** Rows as objects; numbers are numbers and empty cells null. */
export const parseCsv = (text) => Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
export const readCsv = (file) => parseCsv(fs.readFileSync(file, "utf8"));

/** A folder that is removed when the process ends. */
export function scratchFolder() {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "rootecho-test-"));
  process.setMaxListeners(0).once("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}
