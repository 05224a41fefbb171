const MARKDOWN_LINK = /\[([^[\]\n]{0,200})\]\(([^\s()]{1,500})\)/g;
const REST = String.raw`[^\s<>"，。；）]*`;
const LABEL = String.raw`(?:[\p{Script=Latin}\p{Script=Cyrillic}\d@_-]{1,63}|\p{Script=Han}{1,4})\.`;
const HOST = String.raw`(?:${LABEL}){1,9}(?:[a-z]{2,24}|\p{Script=Cyrillic}{2,9})|(?:\d{1,3}\.){3}\d{1,3}`;
/** Whatever a chat app would turn into a link: an address with a scheme, a bare host, or a mail address. */
const ADDRESS = new RegExp(`[a-z]{2,20}://${REST}|(?:${HOST})(?:[/:?]${REST})?`, "giu");

/** A model's prose as plain text, since cards read no markup, and apart from it the addresses that were in it. */
export function plainProse(written: string): { text: string; addresses: string[] } {
  const addresses: string[] = [];
  const text = written
    .replaceAll("’", "'")
    .replace(/\*\*|__|`|^#+ |[\u200b\u200c\u2060\ufeff\u00ad]/gm, "")
    .replace(MARKDOWN_LINK, "$1 $2")
    .replace(/^ *[*-] /gm, "• ")
    .replace(ADDRESS, (found) => {
      const address = found.replace(/[.,;:!?)]+$/, "");
      addresses.push(address);
      return `🔗${found.slice(address.length)}`;
    });
  return { text: text.replace(/\n{3,}/g, "\n\n").trim(), addresses };
}

export const LANGUAGE_NAMES = { en: "English", zh: "Simplified Chinese" };
