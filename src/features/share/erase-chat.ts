import { z } from "zod";
import { platformOf } from "../../chat/event.ts";
import type { Feature } from "../../conversation/feature.ts";
import { task } from "../../conversation/turn.ts";
import type { Streams } from "../../store/streams.ts";

/** On the web it is Caravan that keeps the chat, so `/forget` takes the user's part of it off every screen. */
export function createChatErasing(streams: Pick<Streams, "erase" | "last">): Feature {
  const erasing = task({
    name: "erase-web-chat",
    input: z.object({ user: z.string(), upTo: z.string().optional() }),
    output: z.undefined(),
    run: async ({ user, upTo }, { conversation }) => void (await streams.erase(conversation, user, upTo)),
    done() {},
  });
  return {
    tasks: [erasing],
    async forget(turn) {
      const { id } = turn.conversation;
      // The answer to /forget itself comes later, and stays.
      if (platformOf(id) === "web") turn.start(erasing, { user: turn.user.id, upTo: await streams.last(id) });
      return [];
    },
  };
}
