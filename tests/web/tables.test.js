import assert from "node:assert/strict";
import { test } from "node:test";
import { parseTable } from "../../web/engine/tables.js";
import { Files } from "../../web/page/files.js";

const clean = [
  ["file", "tree", "radius_m"],
  ["a.DZT", "Chêne près de l'église", "0.6"],
  ["b.DZT", "Hêtre à côté", "1"],
];
const joined = (separator, end = "\n") => clean.map((row) => row.join(separator) + end).join("");

for (const [form, bytes] of Object.entries({
  "a byte order mark and CRLF": Buffer.from(`\ufeff${joined(",", "\r\n")}`),
  "semicolons in Windows-1252": Buffer.from(joined(";"), "latin1"),
  "mixed line ends": Buffer.from(joined(",").replace("\n", "\r\n")),
  "tabs in UTF-16": Buffer.from(`\ufeff${joined("\t")}`, "utf16le"),
  "a title and blank rows": Buffer.from(`Survey of 3 May,,\n,,\n${joined(",")},,\n\n`),
})) {
  test(`a table with ${form} reads like a clean one`, () => {
    assert.deepEqual(
      parseTable(bytes).map((row) => row.cells),
      clean,
    );
  });
}

test("rows keep the numbers that a spreadsheet shows", () => {
  assert.deepEqual(
    parseTable(Buffer.from("a,b\n\n1,2\n")).map((row) => row.number),
    [1, 3],
  );
});

test("a decimal comma that splits a cell is refused", () => {
  assert.throws(() => parseTable(Buffer.from("tree,dry_kg\na,1.5\nb,2.5\nc,0,21\n")), /row 4 has more cells/);
});

test("a name in a table equals its file's, however either stores its accents", async () => {
  const [, row] = parseTable(Buffer.from("\ufefffile,tree\nMu\u0308ller.dzt,1"));
  const { files } = await new Files().add([{ path: "Mu\u0308ller.dzt", blob: new Blob() }]);
  assert.deepEqual([row.cells[0], files[0].path], ["M\u00fcller.dzt", "M\u00fcller.dzt"]);
});
