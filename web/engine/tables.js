import { detect } from "chardet";
import Papa from "papaparse";

/** How .xlsx and .ods files begin, which are zips, and .xls files. */
const WORKBOOK_STARTS = ["80,75,3,4", "208,207,17,224"];

/**
 * The rows of a CSV file from its header on, each with the number that a spreadsheet shows.
 * @param {Uint8Array} bytes
 * @returns {{number: number, cells: string[]}[]}
 */
export function parseTable(bytes) {
  if (WORKBOOK_STARTS.includes(bytes.subarray(0, 4).join())) {
    throw new Error("it is a workbook. In your spreadsheet program, save its sheet as CSV, and open that file.");
  }
  const text = new TextDecoder(detect(bytes) ?? undefined).decode(bytes).normalize().replaceAll(/\r\n?/g, "\n");
  const { delimiter } = Papa.parse(text, { skipEmptyLines: "greedy", preview: 50, comments: "#" }).meta;
  /** @type {Papa.ParseResult<string[]>} */
  const { data, errors } = Papa.parse(text, { delimiter });
  if (errors.length) throw new Error(`row ${(errors[0].row ?? 0) + 1}: a quotation mark is not closed properly.`);

  const filled = (/** @type {string[]} */ cells) => cells.filter((cell) => cell.trim()).length;
  const rows = data.map((cells, index) => ({ number: index + 1, cells })).filter((row) => filled(row.cells));
  // A title above the header fills one cell.
  const table = rows.slice(
    Math.max(
      0,
      rows.findIndex((row) => filled(row.cells) > 1),
    ),
  );
  const long = table.find((row) => filled(row.cells.slice(table[0].cells.length)));
  if (long) {
    throw new Error(`row ${long.number} has more cells than the header; quote any cell that holds a '${delimiter}'.`);
  }
  return table;
}
