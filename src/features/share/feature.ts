import { textCard } from "../../chat/card.ts";
import { platformOf } from "../../chat/event.ts";
import type { Feature } from "../../conversation/feature.ts";
import { shortId } from "../../conversation/short-id.ts";
import type { Turn } from "../../conversation/turn.ts";
import { tripTitle } from "../../render/describe.ts";
import type { Trip } from "../../trip/trip.ts";
import { readSwitch } from "../../understand/switch.ts";
import { organises } from "../trips/access.ts";
import type { Trips } from "../trips/card.ts";
import { actionButton, onTrip, shelfOf, tripButton } from "../trips/store.ts";
import { type Link, linkOf, makeLink, revokeLink } from "./links.ts";
import { shareWords } from "./wording.ts";

export interface Addresses {
  /** Where anyone can reach Caravan. */
  public(): string | undefined;
  /** Where this machine can. */
  local(): string | undefined;
  /** Whether no other machine can. */
  isLoopback(): boolean;
}

const { en, zh } = shareWords;

async function revokeWhere(turn: Turn, applies: (link: Link) => boolean): Promise<void> {
  for (const { id } of (await shelfOf(turn)).entries) {
    const link = await linkOf(turn, id);
    if (link && applies(link)) await revokeLink(turn, id);
  }
}

/** A read-only page for a trip, behind a link that its organiser makes and revokes. */
export function createSharing(trips: Trips, addresses: Addresses): Feature {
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
    if (!existing && !(await organises(turn, trip))) return turn.whisper(textCard(words.organiserOnly));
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
    if (link.by !== turn.user.id && !(await organises(turn, trip))) return turn.whisper(textCard(words.organiserOnly));
    if (pressed && pressed !== shortId(link.token)) return turn.replace(textCard(words.replaced));
    await revokeLink(turn, trip.id);
    turn.replace({ title: tripTitle(trip, turn.language), ...textCard(words.revoked) });
  }

  trips.extend({
    buttons: ({ id }, turn) =>
      addressFor(turn) === undefined ? [] : [{ label: shareWords[turn.language].button, action: "share", args: [id] }],
    removed: revokeLink,
  });

  return {
    actions: { share: onTrip((turn, trip, { off }) => (off ? unshare(turn, trip) : share(turn, trip))) },
    commands: [
      {
        name: "share",
        description: { en: en.command, zh: zh.command },
        response: "public",
        options: [{ name: "off", description: { en: en.option, zh: zh.option }, type: "text" }],
        handle(turn, { text }) {
          const off = readSwitch(text) === false;
          if (off || !text.trim()) turn.submit({ type: "share", off });
          else turn.reply(textCard(shareWords[turn.language].usage));
        },
      },
    ],
    buttons: [
      actionButton("share", "public", (trip) => ({ type: "share", trip })),
      tripButton("unshare", "update", unshare),
    ],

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
