import path from "node:path";
import { buffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import PDFDocument from "pdfkit";
import { packageRoot } from "./package-root";

// Embedded, because a PDF's built-in fonts have no Greek, no Cyrillic and few accents.
const FONTS = { plain: "DejaVuSans", bold: "DejaVuSans-Bold", mono: "DejaVuSansMono", heading: "DejaVuSerif" };

const [INK, MUTED, RULE] = ["#1a1d23", "#565d69", "#c9cdd4"];
// A4's width and Letter's height, so that it prints whole on either.
const PAGE = { width: 595, height: 792, margin: 54, bottom: 728 };
const WIDTH = PAGE.width - 2 * PAGE.margin;
const GUTTER = 10;

export type Style = { font?: keyof typeof FONTS; size?: number; muted?: boolean; align?: "right" };
/** `share` is the column's part of the page's width. */
export type SheetColumn = Style & { heading?: string; share: number };

/** A document that is written from top to bottom, and turns its own pages. */
export class PdfSheet {
  private readonly document: PDFKit.PDFDocument;
  private readonly bytes: Promise<Buffer>;
  private readonly fontFiles: typeof FONTS;
  private y = PAGE.margin;

  constructor(info: { Title: string; Author: string; CreationDate: Date }) {
    // Not an import, because the bundler rewrites the createRequire that it can see.
    const { createRequire } = process.getBuiltinModule("node:module");
    const { resolve } = createRequire(path.join(packageRoot.path, "package.json"));
    const fileOf = (name: string): string => resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`);
    this.document = new PDFDocument({
      size: [PAGE.width, PAGE.height],
      margins: { top: PAGE.margin, left: PAGE.margin, right: PAGE.margin, bottom: PAGE.height - PAGE.bottom },
      font: fileOf(FONTS.plain),
      bufferPages: true,
      lang: "en",
      displayTitle: true,
      info: { ...info, Creator: "Muniment" },
    });
    // Under a second name, pdfkit would read the first font's file again at every use.
    this.fontFiles = Object.fromEntries(
      Object.entries(FONTS).map(([role, name]) => [role, fileOf(name)]),
    ) as typeof FONTS;
    this.bytes = buffer(this.document);
  }

  private styled({ font = "plain", size = 9, muted }: Style): PDFKit.PDFDocument {
    return this.document
      .font(this.fontFiles[font])
      .fontSize(size)
      .fillColor(muted ? MUTED : INK);
  }

  /** Turns the page unless `height` fits on it. Answers whether it did. */
  private makeRoom(height: number): boolean {
    if (this.y + height <= PAGE.bottom || this.y === PAGE.margin) return false;
    this.newPage();
    return true;
  }

  private newPage(): void {
    this.document.addPage();
    this.y = PAGE.margin;
  }

  rule(weight = 0.4): void {
    const { margin } = PAGE;
    this.document
      .moveTo(margin, this.y)
      .lineTo(margin + WIDTH, this.y)
      .lineWidth(weight)
      .stroke(weight > 0.5 ? INK : RULE);
  }

  paragraph(text: string, style: Style = {}, spaceAbove = 0): void {
    this.y += spaceAbove;
    this.row([{ ...style, share: 1 }], [text], 3);
  }

  /** Stays with the first lines of what follows it. */
  heading(text: string): void {
    this.y += 12;
    this.makeRoom(80);
    this.paragraph(text, { font: "heading", size: 12 });
  }

  /** Cells side by side, each wrapped and none cut. `afterTurn` runs at the top of a new page. */
  row(columns: SheetColumn[], cells: string[], padding = 2.5, afterTurn?: () => void): void {
    let x = PAGE.margin;
    const placed = columns.map((column, index) => {
      const text = (cells[index] ?? "").replace(/[^\S\n]/g, " ");
      const width = column.share * WIDTH - (index < columns.length - 1 ? GUTTER : 0);
      const options = { width, align: column.align, lineGap: 1 };
      const height = this.styled(column).heightOfString(text, options);
      x += column.share * WIDTH;
      return { column, text, options, height, x: x - column.share * WIDTH };
    });
    if (this.makeRoom(Math.max(...placed.map(({ height }) => height)) + 2 * padding)) afterTurn?.();
    // The tallest goes last, since it may run on to further pages.
    for (const { column, text, options, x } of placed.sort((a, b) => a.height - b.height)) {
      this.styled(column).text(text, x, this.y + padding, options);
    }
    this.y = this.document.y + padding;
  }

  async table(columns: SheetColumn[], rows: string[][]): Promise<void> {
    const header = (): void => {
      const bold = columns.map((column) => ({ ...column, font: "bold" as const, size: 7.5 }));
      this.row(
        bold,
        columns.map(({ heading = "" }) => heading),
        3,
      );
      this.rule(0.7);
    };
    header();
    for (const [index, cells] of rows.entries()) {
      this.row(columns, cells, 2.5, header);
      this.rule();
      // The server's requests get their turns during a long list.
      if (index % 25 === 24) await setImmediate();
    }
  }

  finish(footer: string): Promise<Buffer> {
    const { count } = this.document.bufferedPageRange();
    for (let page = 0; page < count; page++) {
      this.document.switchToPage(page);
      // Text below the margin would otherwise begin a new page.
      this.document.page.margins.bottom = 0;
      this.styled({ size: 7.5, muted: true })
        .text(footer, PAGE.margin, PAGE.bottom + 18, { width: WIDTH - 90 })
        .text(`Page ${page + 1} of ${count}`, PAGE.margin, PAGE.bottom + 18, { width: WIDTH, align: "right" });
    }
    this.document.end();
    return this.bytes;
  }
}
