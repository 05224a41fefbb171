import { type Button, type Card, inRows, type Span } from "./card.ts";
import { boundaryAt, linesOf, textOf, webAddress, withText } from "./lines.ts";

export interface MessageLimits {
  /** How much of one message a line takes, its line break included. 1 is the whole. */
  shareOf(line: Span[]): number;
  /** The share of text that may stand beside an upload. */
  captionShare: number;
  uploads: number;
  buttonRows: number;
  buttonUrlLength: number;
}

const BUTTONS_PER_ROW = 5;
/** A longer title is treated as text. */
const TITLE_LENGTH = 120;

const shareOf = (lines: Span[][], limits: MessageLimits) => lines.reduce((sum, line) => sum + limits.shareOf(line), 0);
const isBlank = (line: Span[]) => line.every((span) => !textOf(span).trim());

/**
 * Text comes first, with the buttons under its end, and uploads that do not fit there follow. So when an edit adds an
 * image to a card, its text stays in the messages it was in.
 */
export function splitCard(whole: Card, limits: MessageLimits): Card[] {
  const card = withUnfitLinksInText(whole, limits);
  const parts = splitText(card, limits);
  const last = parts.pop() ?? { sections: [] };
  const [buttons, ...moreButtons] = splitButtons(card.buttons ?? [], limits);
  const uploads = splitUploads(card, limits);
  const beside = shareOf(linesOf(last), limits) <= limits.captionShare ? uploads.shift() : undefined;
  const linkedImage = card.image && "url" in card.image ? card.image : undefined;
  return [
    ...parts,
    { ...last, image: linkedImage, ...beside, buttons, expectsReply: card.expectsReply },
    ...moreButtons.map((rows) => ({ sections: [], buttons: rows })),
    ...uploads.map((upload) => ({ sections: [], ...upload })),
  ];
}

/** One link button that the platform refuses would sink the whole message. */
function withUnfitLinksInText(card: Card, limits: MessageLimits): Card {
  const unfit = (button: Button): button is Extract<Button, { url: string }> =>
    "url" in button && (webAddress(button.url)?.length ?? Number.POSITIVE_INFINITY) > limits.buttonUrlLength;
  const links = (card.buttons ?? []).flat().filter(unfit);
  const lines = links.map(({ label, url }) => (webAddress(url) ? [{ text: label, url }] : `${label}: ${url}`));
  return {
    ...card,
    footer: [...(card.footer ?? []), ...lines],
    buttons: card.buttons?.map((row) => row.filter((button) => !unfit(button))),
  };
}

function splitText(card: Card, limits: MessageLimits): Card[] {
  const title = card.title && card.title.length <= TITLE_LENGTH ? card.title : undefined;
  const lines = linesOf(title ? { ...card, title: undefined } : card).flatMap((line) => breakLine(line, limits));
  let page: Span[][] = [];
  const pages = [page];
  let used = title ? shareOf([[{ bold: title }], []], limits) : 0;
  for (const line of lines) {
    if (used + limits.shareOf(line) > 1) {
      page = takeUnfinishedBlock(page, 1 - limits.shareOf(line), limits);
      pages.push(page);
      used = shareOf(page, limits);
    }
    page.push(line);
    used += limits.shareOf(line);
  }
  return pages
    .map((page, index) => ({ title: index ? undefined : title, lines: trimBlank(page) }))
    .filter(({ title, lines }) => title || lines.length > 0)
    .map(({ title, lines }) => ({ title, sections: [{ lines }] }));
}

/** A short section moves to the next message whole, so that a heading stays with its lines. */
function takeUnfinishedBlock(page: Span[][], room: number, limits: MessageLimits): Span[][] {
  const start = page.findLastIndex(isBlank) + 1;
  return start > 0 && shareOf(page.slice(start), limits) <= Math.min(room, 0.5) ? page.splice(start) : [];
}

const trimBlank = (lines: Span[][]) =>
  lines.slice(
    lines.findIndex((line) => !isBlank(line)),
    lines.findLastIndex((line) => !isBlank(line)) + 1,
  );

/** Halves a line until each piece fits a message. */
function breakLine(line: Span[], limits: MessageLimits): Span[][] {
  if (limits.shareOf(line) <= 1) return [line];
  const middle = line.length >> 1;
  const halves = middle ? [line.slice(0, middle), line.slice(middle)] : line.flatMap(halveSpan).map((span) => [span]);
  return halves.flatMap((half) => breakLine(half, limits));
}

function halveSpan(span: Span): Span[] {
  const text = textOf(span);
  // With so little text, it is the link that is too long.
  if (text.length < 200) return [text];
  const middle = text.length >> 1;
  const gap = Math.max(...["\n", " ", "。"].map((mark) => text.lastIndexOf(mark, middle))) + 1;
  const cut = boundaryAt(text, gap > middle / 2 ? gap : middle);
  return [withText(span, text.slice(0, cut)), withText(span, text.slice(cut))];
}

/** Rows keep their shape if they fit one message; otherwise they are filled up. */
function splitButtons(given: Button[][], { buttonRows }: MessageLimits): Button[][][] {
  const shaped = given.flatMap((row) => inRows(row, BUTTONS_PER_ROW));
  return inGroups(shaped.length <= buttonRows ? shaped : inRows(shaped.flat(), BUTTONS_PER_ROW), buttonRows);
}

function splitUploads({ image, files = [] }: Card, limits: MessageLimits): Pick<Card, "image" | "files">[] {
  const picture = image && "base64" in image ? image : undefined;
  return inGroups(picture ? [picture, ...files] : files, limits.uploads).map((group, index) =>
    picture && index === 0 ? { image: picture, files: group.slice(1) } : { files: group },
  );
}

const inGroups = <Item>(items: Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, group) => items.slice(group * size, (group + 1) * size));
