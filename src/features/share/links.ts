import { randomBytes } from "node:crypto";
import { z } from "zod";
import { readOnly } from "../../conversation/read-only.ts";
import type { Turn } from "../../conversation/turn.ts";
import { documentKind } from "../../store/document.ts";
import type { Documents } from "../../store/documents.ts";
import { settingsOf } from "../personal/settings.ts";
import { loadTrip } from "../trips/store.ts";
import { publicView } from "./public-view.ts";

const Link = z.object({ token: z.string(), by: z.string(), units: z.enum(["metric", "imperial"]).optional() });
export type Link = z.infer<typeof Link>;

/** By trip. This one decides, as it is committed with the turn that makes or revokes the link. */
const links = documentKind({ name: "trip-link", scope: "conversation", version: 1, schema: Link });

/** By token: where to look for the link. */
const signposts = documentKind({
  name: "trip-page",
  scope: "shared",
  version: 1,
  schema: z.object({ conversationId: z.string(), tripId: z.string() }),
});

export const linkOf = (turn: Pick<Turn, "load">, tripId: string) => turn.load(links, tripId);

export async function makeLink(turn: Turn, tripId: string): Promise<Link> {
  const units = turn.conversation.isGroup ? undefined : (await settingsOf(turn)).units;
  // Hex, because chat apps cut a link short at a closing dash or underscore.
  const link = { token: randomBytes(16).toString("hex"), by: turn.user.id, units };
  turn.save(links, link, tripId);
  turn.save(signposts, { conversationId: turn.conversation.id, tripId }, link.token);
  return link;
}

export async function revokeLink(turn: Turn, tripId: string): Promise<void> {
  const link = await linkOf(turn, tripId);
  if (!link) return;
  turn.remove(links, tripId);
  turn.remove(signposts, link.token);
}

/** The present version of the trip that a token opens. */
export async function sharedTrip(documents: Pick<Documents, "read">, token: string) {
  const signpost = await documents.read(signposts, {}, token);
  if (!signpost) return undefined;
  const stored = readOnly(documents, signpost.conversationId);
  const [link, trip] = await Promise.all([linkOf(stored, signpost.tripId), loadTrip(stored, signpost.tripId)]);
  return trip && link?.token === token ? { trip: publicView(trip), units: link.units } : undefined;
}
