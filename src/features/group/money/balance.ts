import { type Card, textCard } from "../../../chat/card.ts";
import type { ButtonHandler, Feature } from "../../../conversation/feature.ts";
import { noteDeed } from "../../../conversation/last-deed.ts";
import type { Turn } from "../../../conversation/turn.ts";
import { memberOf } from "../../../group/group.ts";
import { balancesOf, emptyLedger, faultIn, type Ledger, standing, withEntry } from "../../../group/ledger.ts";
import { currencyNamed } from "../../../understand/values.ts";
import { formatMoney } from "../../../wording/format.ts";
import { groupIn, leads, ledgers } from "../../trips/access.ts";
import { loadTrip } from "../../trips/store.ts";
import type { GroupContext } from "../context.ts";
import { refusesNonOrganiser } from "../entry.ts";
import { aside } from "../live.ts";
import { quoted } from "../phrases.ts";
import { keyOf, todayIn } from "../store.ts";
import { balanceCard, csvFile, entriesCard, namer, receiptCard } from "./cards.ts";
import { ledgerWords } from "./wording.ts";

const SLOT = "balance";
/** The card is redrawn between two taps this close, and the second lands on the next transfer. */
const DOUBLE_TAP_MS = 3000;

async function cardFor(turn: Turn, ledger: Ledger, notice?: string): Promise<Card> {
  const trip = await loadTrip(turn, (await groupIn(turn))?.tripId);
  return balanceCard(ledger, turn.language, trip?.plan, notice);
}

/** Each entry is worth another sum at its own frozen rates, which would unsettle what has been paid back. */
async function inCurrency(turn: Turn, ledger: Ledger, text: string): Promise<Ledger | string> {
  const words = ledgerWords[turn.language];
  const currency = currencyNamed(text);
  if (!currency) return words.unknownCurrency(quoted(text));
  if (currency === ledger.currency) return ledger;
  if (standing(ledger).some(({ repayment }) => repayment)) return words.currencyFixed(ledger.currency);
  const changed = { ...ledger, currency };
  const fault = faultIn(changed)?.fault;
  if (fault) return fault === "no-rate" ? words.noRate(currency) : words.tooLarge;
  const group = await groupIn(turn);
  if (group && memberOf(group, turn.user.id)) turn.save(ledgers, changed);
  return changed;
}

export function createBalance(context: GroupContext) {
  async function withLedger(turn: Turn, use: (ledger: Ledger) => unknown): Promise<void> {
    const ledger = await turn.load(ledgers);
    if (ledger?.entries.length) await use(ledger);
    else turn.reply(textCard(ledgerWords[turn.language].empty));
  }

  const action = (name: string, handle: (turn: Turn, ledger: Ledger, args: string[]) => unknown): ButtonHandler => ({
    name,
    response: "update",
    handle: (turn, { args }) => withLedger(turn, (ledger) => handle(turn, ledger, args)),
  });

  async function show(turn: Turn, ledger: Ledger, text = ""): Promise<void> {
    const wanted = text.trim() ? await inCurrency(turn, ledger, text) : ledger;
    turn.post(await (typeof wanted === "string" ? cardFor(turn, ledger, wanted) : cardFor(turn, wanted)), SLOT);
  }

  /** A transfer from an older card still counts, so long as it overpays nobody and was not recorded before. */
  async function markPaid(turn: Turn, ledger: Ledger, args: string[]): Promise<void> {
    const words = ledgerWords[turn.language];
    const [, fromKey, toKey, amount, currency, isConfirmed] = args;
    const [from, to] = [fromKey, toKey].map((key) => ledger.people.find(({ id }) => keyOf(id) === key)?.id);
    const group = await groupIn(turn);
    if (![from, to].includes(turn.user.id) && !(group && leads(turn, group)))
      return aside(context, turn, words.notYourTransfer);
    const settles = args.slice(0, 5).join(" ");
    if (standing(ledger).some((entry) => entry.settles === settles)) return;
    const minor = Number(amount);
    const balances = balancesOf(ledger);
    const isDue = (id: string, sign: number) => sign * (balances.get(id) ?? 0) >= minor;
    const isSum = Number.isInteger(minor) && minor > 0 && currency === ledger.currency;
    if (!from || !to || !isSum || !isDue(from, -1) || !isDue(to, 1)) {
      return turn.post(await cardFor(turn, ledger, words.outdated), SLOT);
    }
    const tappedMs = turn.now.getTime();
    const last = standing(ledger).findLast(({ author }) => author === turn.user.id);
    if (!isConfirmed && last?.tappedMs && tappedMs - last.tappedMs < DOUBLE_TAP_MS) {
      const nameOf = namer(ledger, turn.language);
      const transfer = `${nameOf(from)} → ${nameOf(to)} ${formatMoney({ minor, currency }, turn.language)}`;
      const buttons = [[{ label: words.noteIt, action: "ledger-settle", args: [...args, "y"] }]];
      return aside(context, turn, { ...textCard(words.alsoThis(transfer)), buttons });
    }
    const entry = {
      number: ledger.lastNumber + 1,
      payer: from,
      shares: [{ id: to, weight: 1 }],
      sum: { minor, currency },
      note: "",
      repayment: true,
      author: turn.user.id,
      date: todayIn(turn),
      rates: ledger.rates.length - 1,
      settles,
      tappedMs,
    };
    const settled = withEntry(ledger, entry);
    turn.save(ledgers, settled);
    turn.update(SLOT, await cardFor(turn, settled));
    turn.post(receiptCard(settled, entry, turn.language, "noted"));
    noteDeed(turn, { type: "unpay", number: entry.number });
  }

  async function close(turn: Turn, ledger: Ledger): Promise<void> {
    const words = ledgerWords[turn.language];
    const group = await groupIn(turn);
    if (!group || refusesNonOrganiser(context, turn, group)) return;
    if ([...balancesOf(ledger).values()].some(Boolean)) return aside(context, turn, words.notSquare);
    // Numbers go on, so that an old receipt's button cannot touch a new entry.
    turn.save(ledgers, emptyLedger(ledger.currency, ledger.lastNumber));
    turn.post({ ...textCard(words.closed), files: [csvFile(ledger, turn.language)] });
  }

  const { en, zh } = ledgerWords;
  const feature: Feature = {
    commands: [
      {
        name: "balance",
        description: { en: en.balanceCommand, zh: zh.balanceCommand },
        response: "public",
        groupsOnly: true,
        options: [{ name: "currency", description: { en: en.balanceOption, zh: zh.balanceOption }, type: "text" }],
        handle: (turn, { text }) => turn.submit({ type: "group", step: "balance", currency: text }),
      },
    ],
    buttons: [
      action("ledger-balance", (turn, ledger) => show(turn, ledger)),
      action("ledger-entries", (turn, ledger) => turn.post(entriesCard(ledger, turn.language))),
      action("ledger-csv", (turn, ledger) => turn.post({ sections: [], files: [csvFile(ledger, turn.language)] })),
      action("ledger-settle", markPaid),
      action("ledger-close", close),
    ],
  };
  return {
    feature,
    showEntries: (turn: Turn) => withLedger(turn, (ledger) => turn.post(entriesCard(ledger, turn.language))),
    showBalance: (turn: Turn, currency?: string) => withLedger(turn, (ledger) => show(turn, ledger, currency)),
  };
}
