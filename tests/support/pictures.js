/** Scores the boxes that `detect` gives against the YOLO labels of P-GPR. */
import fs from "node:fs";
import path from "node:path";
import { SHARED_DATA, outputOf, parseCsv } from "./cli.js";

export const VALIDATION_PICTURES = path.join(SHARED_DATA, "labelled/p-gpr/val/images");
const KINDS = ["metal", "non-metal"];
const LEAST_OVERLAP = 0.5;

function labelledBoxes(file) {
  const png = fs.readFileSync(file);
  const [columns, rows] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const labels = fs.readFileSync(path.join(file, "../../labels", `${path.parse(file).name}.txt`), "utf8");
  return labels
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => line.trim().split(/\s+/).map(Number))
    .map(([kind, x, y, width, height]) => ({
      file: path.basename(file),
      kind: KINDS[kind],
      box_left: (x - width / 2) * columns,
      box_right: (x + width / 2) * columns,
      box_top: (y - height / 2) * rows,
      box_bottom: (y + height / 2) * rows,
    }));
}

function overlap(one, other) {
  const area = (box) => (box.box_right - box.box_left) * (box.box_bottom - box.box_top);
  const span = (low, high) => Math.max(0, Math.min(one[high], other[high]) - Math.max(one[low], other[low]));
  const shared = span("box_left", "box_right") * span("box_top", "box_bottom");
  return shared / (area(one) + area(other) - shared);
}

/** All-point average precision, as in PASCAL VOC: a second box on a label that is taken is a false one. */
function averagePrecision(found, labels) {
  const taken = new Set();
  const ranked = found
    .toSorted((one, other) => other.confidence - one.confidence)
    .map((box, rank) => {
      const [best] = labels
        .filter((label) => label.file === path.basename(box.file) && overlap(box, label) >= LEAST_OVERLAP)
        .sort((one, other) => overlap(box, other) - overlap(box, one));
      const hit = best !== undefined && !taken.has(best);
      if (hit) taken.add(best);
      return { hit, precision: taken.size / (rank + 1) };
    });
  let [best, sum] = [0, 0];
  for (const { hit, precision } of ranked.reverse()) {
    best = Math.max(best, precision);
    if (hit) sum += best;
  }
  return sum / labels.length;
}

/** The average precision of each kind, and their mean. */
export function pictureScores(files) {
  const found = parseCsv(outputOf(["detect", ...files, "--min-confidence", 0.01, "--threads", 1]));
  const labels = files.flatMap(labelledBoxes);
  const kinds = KINDS.map((kind) => {
    const ofKind = (boxes) => boxes.filter((box) => box.kind === kind);
    return { kind, boxes: ofKind(labels).length, precision: averagePrecision(ofKind(found), ofKind(labels)) };
  });
  return { kinds, mean: kinds.reduce((sum, { precision }) => sum + precision, 0) / kinds.length };
}
