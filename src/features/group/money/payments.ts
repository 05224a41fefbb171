import { type ActionOf, DraftPayment } from "../../../actions/action.ts";
import { textCard } from "../../../chat/card.ts";
import { awaitAnswer } from "../../../conversation/dialogue.ts";
import type { Feature } from "../../../conversation/feature.ts";
import { forgetDeed, noteDeed } from "../../../conversation/last-deed.ts";
import { type Turn, task } from "../../../conversation/turn.ts";
import type { Bill } from "../../../group/bill.ts";
import type { Group } from "../../../group/group.ts";
import {
  corrected,
  type Entry,
  emptyLedger,
  faultIn,
  MOST_ENTRIES,
  payersOf,
  withEntry,
  withPayment,
} from "../../../group/ledger.ts";
import { Rates } from "../../../trip/money.ts";
import { entryNumberIn } from "../../../understand/group/topic.ts";
import { paymentOnBill, readPayment } from "../../../understand/payment/read.ts";
import { isOnlyASum } from "../../../understand/payment/told.ts";
import { groupIn, leads, ledgers } from "../../trips/access.ts";
import { loadTrip } from "../../trips/store.ts";
import type { GroupContext } from "../context.ts";
import { joined } from "../entry.ts";
import { aside, publish } from "../live.ts";
import { quoted } from "../phrases.ts";
import { todayIn } from "../store.ts";
import { groupWords } from "../wording/replies.ts";
import { receiptCard } from "./cards.ts";
import { askAbout, asRead, draftsOf, paymentContext, paymentOf, peopleIn } from "./drafts.ts";
import { ledgerWords } from "./wording.ts";

const mayChange = (turn: Turn, group: Group | undefined, entry: Entry) =>
  [entry.author, ...payersOf(entry).map(({ id }) => id)].includes(turn.user.id) ||
  (group !== undefined && leads(turn, group));

/** A sum that is split among all who are in leaves out any whom the plan counts and who have not joined. */
async function leftOutOf(turn: Turn, { shares, repayment }: Entry): Promise<string[]> {
  const group = await groupIn(turn);
  const adults = (await loadTrip(turn, group?.tripId))?.plan.request.adults ?? 0;
  const isShort = !repayment && shares.length === group?.members.length && shares.length < adults;
  return isShort ? [ledgerWords[turn.language].notAllIn(adults, shares.length)] : [];
}

export function createPayments(context: GroupContext) {
  const record = task({
    name: "ledger-record",
    input: DraftPayment,
    output: Rates,
    run: async (_, { signal }) => (await context.sources.rates(signal)).value,
    async done(turn, rates, draft) {
      const words = ledgerWords[turn.language];
      const { corrects, currency } = draft;
      const held = await turn.load(ledgers);
      const people = peopleIn((await groupIn(turn)) ?? { members: [] }, held);
      const payment = paymentOf(draft, people);
      if (!payment) return turn.reply(textCard(words.someoneLeft));
      if (payment.sum.minor <= 0) return turn.reply(textCard(words.tooSmall));
      const before = held?.entries.length ? held : emptyLedger(currency, held?.lastNumber);
      const earlier = before.entries.find(({ number }) => number === corrects);
      if (corrects && !earlier) return turn.reply(textCard(words.noEntry(String(corrects))));
      if (!earlier && before.entries.length >= MOST_ENTRIES) return turn.reply(textCard(words.full(MOST_ENTRIES)));
      const ledger = earlier
        ? withEntry(before, corrected(earlier, payment), people)
        : withPayment(before, { ...payment, author: turn.user.id, date: todayIn(turn) }, rates, people);
      const fault = faultIn(ledger)?.fault;
      if (fault) return turn.reply(textCard(fault === "no-rate" ? words.noRate(currency) : words.tooLarge));
      turn.save(ledgers, ledger);
      const entry = ledger.entries.find(({ number }) => number === (corrects ?? ledger.lastNumber));
      if (!entry) return;
      const receipt = receiptCard(ledger, entry, turn.language, earlier ? "corrected" : "noted");
      turn.reply({ ...receipt, footer: [...(await leftOutOf(turn, entry)), ...(receipt.footer ?? [])] });
      noteDeed(turn, { type: "unpay", number: entry.number, revision: entry.revision });
    },
  });

  /** With a `bill`, whatever the words leave out is the bill's, and nothing is noted before it is confirmed. */
  async function paid(turn: Turn, typed: string, bill?: Bill | "unseen"): Promise<void> {
    const words = ledgerWords[turn.language];
    const say = (...lines: string[]) => turn.reply(textCard(...lines));
    if (turn.user.anonymous) return say(groupWords[turn.language].anonymous);
    if (!typed.trim() && !bill) return say(...words.usage);
    const [before, ledger] = [await groupIn(turn), await turn.load(ledgers)];
    if (!before) return say(words.alone);
    const { number, text } = entryNumberIn(typed);
    const earlier = ledger?.entries.find((entry) => entry.number === Number(number));
    if (number && !earlier) return say(words.noEntry(quoted(number)));
    if (earlier && !mayChange(turn, before, earlier)) return say(words.notYours);
    if (ledger && earlier && !text.trim()) return turn.reply(receiptCard(ledger, earlier, turn.language, "shown"));

    // Somebody who left may still pay what they owe without being counted in again.
    const group = ledger?.people.some(({ id }) => id === turn.user.id) ? before : await joined(context, turn, before);
    if (!group) return;
    await publish(context, turn, group);
    const known = await paymentContext(context, turn, group);
    const billed = typeof bill === "object" ? paymentOnBill(bill, known) : undefined;
    const { payments, doubt } = readPayment(text, { ...known, earlier: earlier ? asRead(earlier) : billed });
    if (doubt?.why === "noSum") {
      turn.reply({ ...textCard(...(bill ? [words.billUnread] : []), words.noSum), expectsReply: true });
      return awaitAnswer(turn, "paid", typed);
    }
    if (billed) {
      const onBill = draftsOf(
        payments.map((payment) => ({ ...payment, note: billed.note || payment.note })),
        known,
        turn.language,
      );
      const heading = words.fromBill(quoted(billed.note));
      return askAbout(
        turn,
        known,
        onBill.map((draft) => ({ ...draft, corrects: earlier?.number })),
        doubt ?? { why: "unsure" },
        heading,
      );
    }
    const drafts = draftsOf(payments, known, turn.language).map((draft) => ({ ...draft, corrects: earlier?.number }));
    const [only, other] = drafts;
    if (only && !other && !doubt) return turn.submit({ type: "pay", payment: only });
    await askAbout(turn, known, drafts, doubt ?? (only ? undefined : { why: "tooSmall" }));
  }

  /** Changes an entry for one who may. `change` returns nothing where the entry is no longer as they saw it. */
  async function amend(turn: Turn, number: number, change: (entry: Entry) => Entry | undefined) {
    const words = ledgerWords[turn.language];
    const before = await turn.load(ledgers);
    const held = before?.entries.find((entry) => entry.number === number);
    if (!before || !held) return aside(context, turn, words.noEntry(String(number)));
    if (!mayChange(turn, await groupIn(turn), held)) return aside(context, turn, words.notYours);
    const entry = change(held);
    if (!entry) return aside(context, turn, words.changedSince(number));
    const ledger = withEntry(before, entry);
    const fault = faultIn(ledger)?.fault;
    if (fault) return aside(context, turn, fault === "no-rate" ? words.noRate(entry.sum.currency) : words.tooLarge);
    turn.save(ledgers, ledger);
    forgetDeed(turn);
    turn.replace(receiptCard(ledger, entry, turn.language, "shown"));
  }

  const undo = (turn: Turn, { number, revision }: Omit<ActionOf<"unpay">, "type">) =>
    amend(turn, number, (entry) => {
      if (!revision) return { ...entry, deleted: true };
      return entry.was && entry.revision === revision
        ? { ...corrected(entry, entry.was), was: undefined, deleted: entry.deleted }
        : undefined;
    });

  const { en, zh } = ledgerWords;
  const feature: Feature = {
    actions: { pay: (turn, { payment }) => void turn.start(record, payment), unpay: undo },
    commands: [
      {
        name: "paid",
        description: { en: en.paidCommand, zh: zh.paidCommand },
        response: "public",
        groupsOnly: true,
        options: [{ name: "payment", description: { en: en.paidOption, zh: zh.paidOption }, type: "text" }],
        handle: (turn, { text, files: [file] = [] }) =>
          turn.submit(file ? { type: "bill", file, text } : { type: "tell", topic: "paid", text }),
      },
    ],
    buttons: [
      {
        name: "ledger-delete",
        response: "update",
        handle: (turn, { args: [number, revision] }) =>
          undo(turn, { number: Number(number), revision: Number(revision) }),
      },
      {
        name: "ledger-restore",
        response: "update",
        handle: (turn, { args: [number] }) => amend(turn, Number(number), (entry) => ({ ...entry, deleted: false })),
      },
    ],
    answers: {
      async paid(turn, answer, asked) {
        if (isOnlyASum(answer)) turn.submit({ type: "tell", topic: "paid", text: `${asked}, ${answer}` });
        return isOnlyASum(answer);
      },
    },
    tasks: [record],
  };
  return { feature, paid };
}
