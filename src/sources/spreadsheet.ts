import Papa from "papaparse";

/** The library's own pattern misses a formula that runs over several lines. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

/** CSV for a spreadsheet: the mark at the start makes Excel read UTF-8, and no cell can act as a formula. */
export const spreadsheet = (rows: unknown[][]): string =>
  `\uFEFF${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
