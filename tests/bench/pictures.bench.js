/** Two-class mAP50 on the validation pictures of P-GPR, which no model here was trained on. */
import fs from "node:fs";
import path from "node:path";
import { needsSharedData } from "../support/cli.js";
import { VALIDATION_PICTURES, pictureScores } from "../support/pictures.js";

if (needsSharedData.skip) {
  console.log(`Skipped: ${needsSharedData.skip}.`);
} else {
  const files = fs.readdirSync(VALIDATION_PICTURES).map((name) => path.join(VALIDATION_PICTURES, name));
  const scores = pictureScores(files);
  for (const { kind, boxes, precision } of scores.kinds) {
    console.log(`${kind}: AP50 ${precision.toFixed(3)} on ${boxes} boxes`);
  }
  console.log(`mAP50 ${scores.mean.toFixed(3)} on ${files.length} pictures`);
}
