const COUNT = String.raw`(?<![\d.,$€£¥])(\d{1,2},\d{3}|\d{1,5})(?![\d,.]\d|\d)`;
const PEOPLE = "(?:(?:seated|standing|wedding) )?(?:guests|people|persons|delegates|attendees)";
const STATEMENTS = [
  String.raw`\b(?:up to|maximum of|accommodates?|seats?|holds?|capacity(?: of| for|:| is)?) ${COUNT} ${PEOPLE}`,
  String.raw`\bcapacity(?: of|:| is) (?:up to )?${COUNT}(?=[.,;)]|$)`,
  `容纳(?:多达|约|最多)? ?${COUNT} ?(?:人|位|名)`,
].map((pattern) => new RegExp(pattern, "gi"));

/** The number of guests that a text says a place holds. Several numbers, as for several rooms, give no answer. */
export function statedCapacity(text: string): number | undefined {
  const figures = STATEMENTS.flatMap((statement) => [...text.matchAll(statement)]);
  const [only, other] = new Set(figures.map(([, figure = ""]) => Number(figure.replace(",", ""))));
  return other === undefined && only ? only : undefined;
}
