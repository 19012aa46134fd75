/** The time that `cassava` takes for each real scan, with one worker. */
import fs from "node:fs";
import path from "node:path";
import { needsSharedData, SHARED_DATA, timingsOf } from "../support/cli.js";

if (needsSharedData.skip) {
  console.log(`Skipped: ${needsSharedData.skip}.`);
} else {
  const folder = path.join(SHARED_DATA, "cassava/scans");
  const scans = fs.readdirSync(folder).length;
  for (const model of ["descriptors", "paper"]) {
    const { total } = timingsOf(["cassava", folder, "--model", model, "--threads", 1]);
    console.log(`${model}: ${(total / scans).toFixed(0)} ms a scan, over ${scans} scans`);
  }
}
