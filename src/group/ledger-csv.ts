import { spreadsheet } from "../sources/spreadsheet.ts";
import { amountOf } from "../trip/money.ts";
import { type Ledger, sharesOf, standing, worthOf } from "./ledger.ts";

const FIELDS = [
  ...["number", "date", "kind", "note", "paid_by", "amount", "currency"],
  ...["rate", "rate_date", "rate_source", "value", "value_currency"],
];

/** One row an entry, with a column for each person's share of its value. */
export function ledgerCsv(ledger: Ledger, nameOf: (id: string) => string): string {
  const { currency, people } = ledger;
  const rows = standing(ledger).map((entry) => {
    const { number, date, repayment, note, payer, sum } = entry;
    const rates = sum.currency === currency ? undefined : ledger.rates[entry.rates];
    const rate = rates && Number(rates.perEuro[currency]) / Number(rates.perEuro[sum.currency]);
    const shares = sharesOf(ledger, entry);
    return [
      ...[number, date, repayment ? "repayment" : "expense", note, nameOf(payer), amountOf(sum), sum.currency],
      ...[Number((rate ?? 1).toPrecision(8)), rates?.date, rates && (rates.live ? "live" : "built-in")],
      ...[amountOf(worthOf(ledger, entry)), currency],
      ...people.map(({ id }) => amountOf({ minor: shares.get(id) ?? 0, currency })),
    ];
  });
  return spreadsheet([[...FIELDS, ...people.map(({ id }) => nameOf(id))], ...rows]);
}
