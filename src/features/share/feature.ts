import { textCard } from "../../chat/card.ts";
import { platformOf } from "../../chat/event.ts";
import type { Feature } from "../../conversation/feature.ts";
import { shortId } from "../../conversation/short-id.ts";
import type { Talk } from "../../conversation/talk.ts";
import type { Turn } from "../../conversation/turn.ts";
import { tripTitle } from "../../render/describe.ts";
import type { Trip } from "../../trip/trip.ts";
import { shareWords } from "../../wording/share.ts";
import { currentTrip, shelfOf } from "../trips/store.ts";
import { sayNoTrip, tripAction } from "../trips/views.ts";
import { type Link, linkOf, makeLink, revokeLink } from "./links.ts";

export interface Addresses {
  /** Where anyone can reach Caravan. */
  public(): string | undefined;
  /** Where this machine can. */
  local(): string | undefined;
  /** Whether no other machine can. */
  isLoopback(): boolean;
}

const OFF = /^(?:off|stop|revoke|disable|remove|delete|no|关闭|关掉|关|停用|停止|取消|撤销)$/i;
const STOP_SHARING =
  /^(?:please )?(?:stop sharing|unshare|(?:revoke|disable|turn off) the (?:share )?link)(?: (?:it|th(?:e|is) trip))?\W*$|^请?(?:停止|取消)分享|^请?(?:停用|撤销|关闭)(?:分享)?链接/i;

const { en, zh } = shareWords;

async function revokeWhere(turn: Turn, applies: (link: Link) => boolean): Promise<void> {
  for (const { id } of (await shelfOf(turn)).entries) {
    const link = await linkOf(turn, id);
    if (link && applies(link)) await revokeLink(turn, id);
  }
}

/** A read-only page for a trip, behind a link that its organiser makes and revokes. */
export function createSharing(talk: Pick<Talk, "organises">, addresses: Addresses): Feature {
  /** Empty for the web chat, whose reader is at the right address already. */
  function addressFor({ conversation }: Turn): string | undefined {
    const nearby = { web: "", terminal: addresses.local(), discord: undefined, telegram: undefined };
    return addresses.public() ?? nearby[platformOf(conversation.id)];
  }

  async function share(turn: Turn, trip: Trip): Promise<void> {
    const words = shareWords[turn.language];
    const address = addressFor(turn);
    if (address === undefined) return turn.reply(textCard(words.noAddress));
    const existing = await linkOf(turn, trip.id);
    if (!existing && !(await talk.organises(turn, trip))) return turn.whisper(textCard(words.organiserOnly));
    const { token } = existing ?? (await makeLink(turn, trip.id));
    const url = `${address}/t/${token}`;
    turn.reply({
      title: tripTitle(trip, turn.language),
      ...textCard(words.ready, [{ text: url, url }]),
      footer: [words.whoCanSee, ...(addresses.isLoopback() ? [words.onlyHere] : [])],
      buttons: [
        [
          { label: words.open, url },
          { label: words.revoke, action: "unshare", args: [trip.id, shortId(token)] },
        ],
      ],
    });
  }

  /** A button names its link, so that an old one cannot turn off a newer link. */
  async function unshare(turn: Turn, trip: Trip, [pressed]: string[] = []): Promise<void> {
    const words = shareWords[turn.language];
    const link = await linkOf(turn, trip.id);
    if (!link) return turn.replace(textCard(words.notShared));
    if (link.by !== turn.user.id && !(await talk.organises(turn, trip)))
      return turn.whisper(textCard(words.organiserOnly));
    if (pressed && pressed !== shortId(link.token)) return turn.replace(textCard(words.replaced));
    await revokeLink(turn, trip.id);
    turn.replace({ title: tripTitle(trip, turn.language), ...textCard(words.revoked) });
  }

  return {
    commands: [
      {
        name: "share",
        description: { en: en.command, zh: zh.command },
        spoken:
          /^(?:share(?: (?:it|this|(?:the|this|my|our) (?:trip|plan|itinerary)))?|(?:give|send|get) me (?:a|the) link)$|^分享(?:一下)?(?:这个|这趟|我的)?(?:行程|链接)?吧?$/,
        response: "public",
        options: [{ name: "off", description: { en: en.option, zh: zh.option }, type: "text" }],
        async handle(turn, { text }) {
          const trip = await currentTrip(turn);
          if (!trip) return sayNoTrip(turn);
          if (!text.trim()) return share(turn, trip);
          return OFF.test(text.trim()) ? unshare(turn, trip) : turn.reply(textCard(shareWords[turn.language].usage));
        },
      },
    ],
    actions: [tripAction("share", "public", share), tripAction("unshare", "update", unshare)],
    async claim(turn, { text }, trip) {
      if (!STOP_SHARING.test(text)) return false;
      await unshare(turn, trip);
      return true;
    },
    tripButtons: ({ id }, turn) =>
      addressFor(turn) === undefined ? [] : [{ label: shareWords[turn.language].button, action: "share", args: [id] }],
    tripRemoved: revokeLink,
    async membership(turn, change) {
      // Nobody there could turn a link off any more.
      if (change === "bot-removed") await revokeWhere(turn, () => true);
    },
    async forget(turn) {
      await revokeWhere(turn, ({ by }) => by === turn.user.id);
      return [];
    },
  };
}
