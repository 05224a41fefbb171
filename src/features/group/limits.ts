import { z } from "zod";
import { Card, textCard } from "../../chat/card.ts";
import { Conversation, platformOf } from "../../chat/event.ts";
import { awaitAnswer } from "../../conversation/dialogue.ts";
import type { Feature } from "../../conversation/feature.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { type Group, memberOf } from "../../group/group.ts";
import { Limit } from "../../group/limits.ts";
import { documentKind } from "../../store/document.ts";
import type { Language } from "../../trip/language.ts";
import { Rates } from "../../trip/money.ts";
import type { Plan } from "../../trip/plan.ts";
import type { Trip } from "../../trip/trip.ts";
import { isOtherTalk, readLimit } from "../../understand/group/limit.ts";
import { read } from "../../understand/read.ts";
import { formatList, formatMoney } from "../../wording/format.ts";
import { wishWords } from "../../wording/wishes.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { groupIn } from "../trips/access.ts";
import { type GroupContext, hasPrivateLinks, messengerFor } from "./context.ts";
import { onGroupButton } from "./entry.ts";
import { redraw } from "./live.ts";
import { namesOf, quoted } from "./phrases.ts";
import { dropLimit, newlyBroken, ownBreaches, ownLimit, saveOwnLimit } from "./secrets.ts";
import { saveGroup, todayIn } from "./store.ts";
import { limitWords } from "./wording/limits.ts";

const NAME = "limits";

/** Names a group from a DM. It grants nothing: the group checks that the user is a member. */
const tokenFor = ({ id }: Conversation, groupId: string) =>
  `${groupId}-${Buffer.from(id.slice(id.indexOf(":") + 1)).toString("base64url")}`;

function readToken({ conversation }: Turn, token: string) {
  const [, groupId, place] = /^(\w{1,16})-([\w-]{1,200})$/.exec(token) ?? [];
  const rest = place && Buffer.from(place, "base64url").toString();
  if (!groupId || !rest || !/^[\w:.-]+$/.test(rest)) return undefined;
  return { groupId, chat: { id: `${platformOf(conversation.id)}:${rest}`, isGroup: true } };
}

/** The group that `/limits` in a DM is about. */
const lastToken = documentKind({
  name: "limits-for",
  scope: "user",
  version: 1,
  schema: z.string(),
  keepSeconds: 365 * 24 * 3600,
});

const LimitJob = z.object({
  groupId: z.string(),
  /** Where to answer, if not privately in the group. */
  dm: Conversation.optional(),
  change: z.union([z.literal("drop"), z.object({ limit: Limit, unread: z.array(z.string()) })]).optional(),
});
type LimitJob = z.infer<typeof LimitJob>;

function heldText({ ceiling, diet = [], wheelchair }: Limit, language: Language): string {
  const parts = [
    ...(ceiling ? [limitWords[language].ceiling(formatMoney(ceiling, language))] : []),
    ...diet.map(wishWords[language].tag),
    ...(wheelchair ? [wishWords[language].wheelchair] : []),
  ];
  return limitWords[language].held(formatList(parts, language));
}

export const createLinkTask = (context: GroupContext) => {
  async function show(turn: Turn, link: string | undefined, groupId: string): Promise<void> {
    const held = await groupIn(turn);
    if (held?.id !== groupId) return;
    const group = { ...held, link };
    saveGroup(turn, group);
    await redraw(context, turn, group);
  }
  return task({
    name: "group-link",
    input: z.string(),
    output: z.string().optional(),
    run: async (groupId, call) =>
      messengerFor(context, call)?.privateLink?.(`${NAME}-${tokenFor(call.conversation, groupId)}`),
    done: show,
    failed: (turn, groupId) => show(turn, undefined, groupId),
  });
};

/** Nothing in here changes the group's document or its card, or starts a plan: any of those would be a sign. */
export function limitsFeature(context: GroupContext): Feature {
  const receipt = task({
    name: "limit-receipt",
    input: z.object({ card: Card, awaits: z.string().optional() }),
    output: z.undefined(),
    async done(turn, _, { card, awaits }) {
      turn.reply(card);
      if (awaits) await awaitAnswer(turn, NAME, awaits, { isPrivate: true });
    },
  });

  function tell(turn: Turn, { dm }: LimitJob, card: Card, awaits?: string): void {
    if (dm) turn.start(receipt, { card, awaits }, { in: dm });
    else turn.whisper(card);
  }

  async function attend(turn: Turn, group: Group, order: LimitJob, rates: Rates): Promise<void> {
    const { language } = turn;
    const words = limitWords[language];
    const { change, dm } = order;
    const token = tokenFor(turn.conversation, group.id);
    if (change === "drop") {
      await dropLimit(turn, turn.user.id);
      return tell(turn, order, textCard(words.dropped));
    }
    const currency = change?.limit.ceiling?.currency;
    if (currency && !rates.perEuro[currency]) return tell(turn, order, textCard(words.noRate(currency)), token);
    if (change) await saveOwnLimit(turn, { ...(await ownLimit(turn)), ...change.limit });

    const limit = await ownLimit(turn);
    const others = group.members.filter(({ id }) => id !== turn.user.id);
    const standing = limit ? [heldText(limit, language), ...(await ownBreaches(turn, group, rates))] : [];
    const blocks = change
      ? [[...standing, ...change.unread.map((text) => words.unread(quoted(text)))], [words.saved]]
      : [
          dm && others.length > 0 ? [words.forTrip(namesOf(others, language, 3))] : [],
          [words.promise, words.caveat],
          standing,
          dm ? [words.typeIt] : [],
        ];
    const buttons = [
      ...(dm ? [] : [{ label: words.set, action: "limit-set", args: [token], primary: !limit }]),
      ...(limit ? [{ label: words.drop, action: "limit-drop", args: [token] }] : []),
    ];
    const sections = blocks.filter((lines) => lines.length > 0).map((lines) => ({ lines }));
    tell(turn, order, { title: words.title, sections, buttons: buttons.length > 0 ? [buttons] : undefined }, token);
  }

  const attending = task({
    name: "limit-errand",
    input: LimitJob,
    output: Rates,
    run: async (_, { signal }) => (await context.sources.rates(signal)).value,
    async done(turn, rates, order) {
      const words = limitWords[turn.language];
      const group = await groupIn(turn);
      if (group?.id !== order.groupId) tell(turn, order, textCard(words.noTrip));
      else if (!memberOf(group, turn.user.id)) tell(turn, order, textCard(words.notAMember));
      else await attend(turn, group, order, rates);
    },
    failed: (turn, order) => tell(turn, order, textCard(limitWords[turn.language].failed)),
  });

  function send(turn: Turn, token: string | undefined, change?: LimitJob["change"]): void {
    const target = readToken(turn, token ?? "");
    const dm = turn.conversation.isGroup ? undefined : turn.conversation;
    if (token && target) {
      turn.save(lastToken, token);
      turn.start(attending, { groupId: target.groupId, dm, change }, dm && { in: target.chat });
    } else turn.whisper(textCard(limitWords[turn.language].noTrip));
  }

  /** In a DM, whatever might be a limit is taken, so that it reaches neither the history nor a model. */
  async function take(turn: Turn, text: string, token: string): Promise<boolean> {
    const reading = read(text, { today: todayIn(turn), gazetteer: context.gazetteer });
    const told = readLimit(text, reading);
    if (isOtherTalk(reading, told) && !turn.conversation.isGroup) return false;
    if (typeof told !== "string") send(turn, token, told);
    else {
      const { trouble, orCancel } = limitWords[turn.language];
      turn.whisper(textCard(trouble[told], ...(turn.conversation.isGroup ? [] : [orCancel])));
      if (!turn.conversation.isGroup) await awaitAnswer(turn, NAME, token, { isPrivate: true });
    }
    return true;
  }

  async function command(turn: Turn, text: string): Promise<void> {
    const words = limitWords[turn.language];
    if (!turn.conversation.isGroup) return send(turn, await turn.load(lastToken));
    const group = await groupIn(turn);
    if (!hasPrivateLinks(context, turn)) return send(turn, group && tokenFor(turn.conversation, group.id));
    // The command itself was there for all to see, and the answer is the same for everybody.
    const lines = [...(text.trim() ? [words.typedInPublic] : []), group?.link ? words.command : words.noTrip];
    turn.post({
      ...textCard(...lines),
      buttons: group?.link ? [[{ label: words.openDm, url: group.link }]] : undefined,
    });
  }

  const { en, zh } = limitWords;
  const both = (key: Exclude<keyof typeof en, "trouble" | "breach">) => ({ en: String(en[key]), zh: String(zh[key]) });
  return {
    actions: { limits: (turn, { link }) => (turn.conversation.isGroup ? command(turn, "") : send(turn, link)) },
    commands: [
      {
        name: NAME,
        description: both("command"),
        response: "private",
        handle: (turn, { text }) => command(turn, text),
      },
    ],
    buttons: [
      onGroupButton(context, "limit-open", (turn, { id }) => send(turn, tokenFor(turn.conversation, id)), "private"),
      { name: "limit-drop", response: "private", handle: (turn, { args: [token] }) => send(turn, token, "drop") },
      {
        name: "limit-set",
        response: "form",
        form: {
          title: both("formTitle"),
          fields: [
            { name: "budget", label: both("budgetField"), placeholder: both("budgetExample") },
            { name: "needs", label: both("needsField"), placeholder: both("needsExample") },
          ],
        },
        async handle(turn, { args: [token = ""], values }) {
          if (values) await take(turn, [values.budget, values.needs].filter(Boolean).join("; "), token);
          else turn.whisper(textCard(limitWords[turn.language].useDm));
        },
      },
    ],
    tasks: [attending, receipt],
    answers: { [NAME]: take },
  };
}

/** Whether a plan breaks a private limit that the trip's present plan keeps. With `tells`, its owner is told. */
export async function breaksPrivateLimit(
  turn: Turn,
  trip: Trip,
  plan: Plan,
  gazetteer: Gazetteer,
  tells: boolean,
): Promise<boolean> {
  const group = await groupIn(turn);
  const broken = group?.tripId === trip.id ? await newlyBroken(turn, group, [trip.plan, plan], gazetteer) : [];
  for (const { owner, language } of tells ? broken : []) {
    const { unkeptTitle, heldBack } = limitWords[language];
    turn.whisper({ title: unkeptTitle, ...textCard(heldBack) }, owner);
  }
  return broken.length > 0;
}
