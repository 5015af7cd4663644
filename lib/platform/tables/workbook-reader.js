// A program of its own, run by workbook-grids.ts. It prints lines of JSON: a sheet's name, then its rows in blocks.
// It exits with 3 for a file that is no workbook, and with 4 for one that needs a password.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import * as XLSX from "@e965/xlsx";
import * as codePages from "@e965/xlsx/dist/cpexcel.full.mjs";

const BLOCK_ROWS = 500;

/**
 * A date shown without its day ("Jan-14") is a month, and counts as one.
 * @param {Date} date
 * @param {XLSX.CellObject} cell
 */
function dateText(date, cell) {
  if (Number.isNaN(date.getTime())) return cell.w ?? "";
  const format = String(cell.z ?? "").replace(/\[[^\]]*\]|"[^"]*"|\\./g, "");
  if (/[hs]/i.test(format) && !/[dy]/i.test(format)) return cell.w ?? "";
  const day = date.toISOString().slice(0, 10);
  return /y/i.test(format) && !/d/i.test(format) && day.endsWith("-01") ? day.slice(0, 7) : day;
}

/**
 * What is shown (00123, 1.10, "7 years"), unless showing it rounded it, grouped its thousands or made it money.
 * @param {number} value
 * @param {string} shown
 */
function numberText(value, shown) {
  const plain = String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  const isExact = Number(shown.replace(/[^\d.]/g, "")) === value;
  return isExact && /\d/.test(shown) && !/[,\p{Sc}]/u.test(shown) ? shown : plain;
}

/** @param {XLSX.CellObject | undefined} cell */
function cellText(cell) {
  if (cell?.v instanceof Date) return dateText(cell.v, cell);
  if (cell?.t === "n" && typeof cell.v === "number") return numberText(cell.v, cell.w ?? "");
  return String((cell?.t === "s" ? cell.v : (cell?.w ?? cell?.v)) ?? "").trim();
}

/** @param {XLSX.WorkSheet} sheet */
function sheetRows(sheet) {
  /** @type {(XLSX.CellObject | undefined)[][]} */
  const data = sheet["!data"] ?? [];
  // A cell merged down several rows speaks for each of them.
  for (const { s: start, e: end } of sheet["!merges"] ?? []) {
    for (const cells of data.slice(start.r + 1, end.r + 1)) {
      if (cells?.some(cellText)) cells[start.c] = data[start.r]?.[start.c];
    }
  }
  const rows = data.flatMap((line, index) => {
    const cells = Array.from(line ?? [], cellText);
    cells.length = cells.findLastIndex(Boolean) + 1;
    return cells.length > 0 ? { row: index + 1, cells } : [];
  });
  return { rows, width: rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0) };
}

/** @param {unknown} value */
async function print(value) {
  if (!process.stdout.write(`${JSON.stringify(value)}\n`)) await once(process.stdout, "drain");
}

/**
 * @param {string} file
 * @param {string} packaging
 */
function readWorkbook(file, packaging) {
  XLSX.set_cptable(codePages);
  const options = {
    dense: true,
    raw: true,
    cellDates: true,
    cellNF: true,
    cellFormula: false,
    cellHTML: false,
    UTC: true,
  };
  try {
    const workbook = XLSX.read(readFileSync(file), options);
    // SheetJS reads as text whatever it does not recognize. Only a real xls file comes with number formats.
    if (packaging !== "binary" || "SSF" in workbook) return workbook;
    process.exit(3);
  } catch (error) {
    process.exit(/password|encrypt/i.test(String(error)) ? 4 : 3);
  }
}

const [file = "", packaging = ""] = process.argv.slice(2);
const workbook = readWorkbook(file, packaging);
const sheets = workbook.SheetNames.map((name, index) => ({
  name,
  sheet: workbook.Sheets[name],
  hidden: workbook.Workbook?.Sheets?.[index]?.Hidden ?? 0,
}));
// SheetJS leaves out a sheet that it cannot parse.
if (sheets.some(({ sheet }) => !sheet)) process.exit(3);

for (const { name, sheet } of sheets.sort((a, b) => a.hidden - b.hidden)) {
  const { rows, width } = sheetRows(sheet ?? {});
  if (rows.length > 0) await print(name);
  for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
    const block = rows.slice(start, start + BLOCK_ROWS);
    await print(block.map(({ row, cells }) => ({ row, cells: cells.concat(Array(width - cells.length).fill("")) })));
  }
}
