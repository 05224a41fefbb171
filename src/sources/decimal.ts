/** One mark before three digits: 1,200 is a thousand and more in London, and little over one in Berlin. */
export const readsTwoWays = (text: string): boolean => /^[1-9]\d{0,2}[.,]\d{3}$/.test(text);

/** A number as any country writes it, or NaN. Where it reads two ways, the mark is taken to group thousands. */
export function readDecimal(text: string): number {
  const grouped = /^([1-9]\d{0,2}([.,\s'’])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?$/.exec(text);
  if (grouped) return Number(`${grouped[1]?.replace(/\D/g, "")}.${grouped[3] ?? 0}`);
  return /^(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
}
