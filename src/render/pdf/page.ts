import PDFDocument from "pdfkit";
import type { Line, Section } from "../../chat/card.ts";
import { spansOf, textOf, webAddress } from "../../chat/lines.ts";
import { COLOURS } from "../palette.ts";
import { FACES, faceFor, needsShaping } from "../scene/faces.ts";
import type { Scene, Shape } from "../scene/scene.ts";
import { BASELINE, printable, widthOf } from "../scene/type.ts";
import { brokenIntoLines, type Stretch, setLine } from "./shaped.ts";

export type Pdf = PDFKit.PDFDocument;

/** A4, in points. */
export const PAGE = { width: 595.28, height: 841.89, left: 44, right: 551.28, top: 44, bottom: 790 };
export const TEXT_WIDTH = PAGE.right - PAGE.left;

export interface Prose {
  x?: number;
  width?: number;
  size?: number;
  bold?: boolean;
  fill?: string;
  align?: "right";
}

const BODY_SIZE = 9.5;
const LINE_GAP = 1.8;

export function createPdf(title: string, language: string): Pdf {
  const pdf = new PDFDocument({
    size: "A4",
    margins: { left: PAGE.left, right: PAGE.left, top: PAGE.top, bottom: PAGE.height - PAGE.bottom },
    bufferPages: true,
    lang: language,
    displayTitle: true,
    info: { Title: title, Creator: "Caravan" },
  });
  for (const { name, file } of Object.values(FACES)) pdf.registerFont(name, file);
  return pdf;
}

export function draw(pdf: Pdf, shapes: Shape[]): void {
  const { x, y } = pdf;
  for (const shape of shapes) {
    pdf.save().lineCap("round").lineJoin("round");
    drawShape(pdf, shape);
    pdf.restore();
  }
  Object.assign(pdf, { x, y });
}

function drawShape(pdf: Pdf, shape: Shape): void {
  if ("shapes" in shape) {
    if (shape.kind === "clip") pdf.path(shape.d).clip();
    else pdf.translate(shape.x, shape.y);
    draw(pdf, shape.shapes);
  } else if (shape.kind === "image") {
    pdf.image(Buffer.from(shape.png), shape.x, shape.y, { width: shape.width, height: shape.height });
  } else if (shape.kind === "text") {
    const baseline = shape.y + BASELINE * shape.size;
    if (shape.halo) {
      pdf
        .save()
        .strokeColor(shape.halo)
        .lineWidth(shape.size / 3.5);
      setLine(pdf, shape.text, shape.x, baseline, { ...shape, stroke: true });
      pdf.restore();
    }
    setLine(pdf.fillColor(shape.fill), shape.text, shape.x, baseline, shape);
  } else {
    const { d, fill, stroke, lineWidth = 1, dash, opacity } = shape;
    if (opacity) pdf.opacity(opacity);
    if (dash) pdf.dash(dash[0], { space: dash[1] });
    pdf.lineWidth(lineWidth).path(d);
    if (fill && stroke) pdf.fillAndStroke(fill, stroke);
    else if (fill) pdf.fill(fill);
    else pdf.stroke(stroke);
  }
}

/** Starts a new page unless this much still fits. */
export function makeRoom(pdf: Pdf, height: number): void {
  if (pdf.y > PAGE.top && pdf.y + height > PAGE.bottom) pdf.addPage();
}

export function picture(pdf: Pdf, { width, height, shapes }: Scene, room = PAGE.bottom - pdf.y): void {
  const scale = Math.min(TEXT_WIDTH / width, room / height);
  const top = pdf.y;
  pdf
    .save()
    .translate((PAGE.width - width * scale) / 2, top)
    .scale(scale);
  draw(pdf, shapes);
  pdf.restore();
  pdf.y = top + height * scale;
}

function stretchesOf(line: Line, { size = BODY_SIZE, bold, fill = COLOURS.ink }: Prose): Stretch[] {
  return spansOf(line)
    .map((span) => ({ marks: typeof span === "string" ? {} : span, shown: printable(textOf(span)) }))
    .filter(({ shown }, index) => (index ? shown : shown.trim()))
    .map(({ marks, shown }, index) => {
      const link = "url" in marks ? webAddress(String(marks.url)) : undefined;
      const colour = link ? COLOURS.link : "italic" in marks ? COLOURS.muted : fill;
      return { text: index ? shown : shown.trimStart(), size, bold: bold || "bold" in marks, fill: colour, link };
    });
}

const lineHeight = (pdf: Pdf, size: number) => pdf.font(FACES.regular.name, size).currentLineHeight(true) + LINE_GAP;

export function heightOf(pdf: Pdf, line: Line, prose: Prose): number {
  const { width = TEXT_WIDTH, size = BODY_SIZE, bold } = prose;
  const shown = printable(spansOf(line).map(textOf).join(""));
  if (needsShaping(shown)) return brokenIntoLines(stretchesOf(line, prose), width).length * lineHeight(pdf, size);
  return pdf.font(faceFor(shown, bold).name, size).heightOfString(shown, { width, lineGap: LINE_GAP });
}

function writeShaped(pdf: Pdf, stretches: Stretch[], left: number, width: number, { size = BODY_SIZE, align }: Prose) {
  const height = lineHeight(pdf, size);
  const { ascent, unitsPerEm } = FACES.regular.font();
  for (const parts of brokenIntoLines(stretches, width)) {
    makeRoom(pdf, height);
    const top = pdf.y;
    let x = align ? parts.reduce((start, part) => start - widthOf(part.text, part), left + width) : left;
    for (const part of parts) {
      const across = widthOf(part.text, part);
      setLine(pdf.fillColor(part.fill), part.text, x, top + (size * ascent) / unitsPerEm, part);
      if (part.link) pdf.link(x, top, across, height, part.link);
      x += across;
    }
    Object.assign(pdf, { x: left, y: top + height });
  }
}

/** A paragraph at the present height, which runs on to the next page if it must. */
export function write(pdf: Pdf, line: Line, prose: Prose = {}): void {
  const { x = PAGE.left, width = PAGE.right - x, align } = prose;
  const stretches = stretchesOf(line, prose);
  if (stretches.some(({ text }) => needsShaping(text))) {
    writeShaped(pdf, stretches, x, width, prose);
    return;
  }
  pdf.x = x;
  for (const [index, { text, size, bold, fill, link }] of stretches.entries()) {
    pdf.font(faceFor(text, bold).name, size).fillColor(fill);
    const continued = index < stretches.length - 1;
    // A run inherits whatever option it leaves undefined.
    pdf.text(text, { width, align, lineGap: LINE_GAP, continued, link: link ?? null });
  }
}

export function heading(pdf: Pdf, title: string, roomBelow = 40): void {
  if (pdf.y > PAGE.top) pdf.y += 16;
  makeRoom(pdf, 26 + roomBelow);
  const shown = printable(title).trim();
  pdf.outline.addItem(shown);
  write(pdf, shown, { size: 14, bold: true, fill: COLOURS.brand });
  pdf.rect(PAGE.left, pdf.y + 1, 26, 2).fill(COLOURS.accent);
  pdf.y += 11;
}

export function section(pdf: Pdf, { heading: title, lines }: Section): void {
  if (lines.length === 0) return;
  if (title) heading(pdf, title);
  for (const line of lines) {
    write(pdf, line);
    pdf.y += 3;
  }
}
