import { z } from "zod";
import { editing } from "../../actions/action.ts";
import { Details } from "../../actions/details.ts";
import { Fact } from "../../actions/fact.ts";
import { task } from "../../conversation/turn.ts";
import { documentKind } from "../../store/document.ts";
import { Request } from "../../trip/request.ts";

const Change = z.object({ tripId: z.string(), base: Request, request: Request });

/** The plans that release 0.1.0 was making in a chat. A change with no `taskId` waited for the one before it. */
const unfinished = documentKind({
  name: "work",
  scope: "conversation",
  version: 1,
  schema: z.array(z.object({ taskId: z.string().optional(), change: Change.optional() })),
  keepSeconds: 24 * 3600,
});

/** Turns a plan that release 0.1.0 left queued, and the changes that waited behind it, into Actions. */
export const resuming = task({
  name: "plan",
  input: z.object({
    purpose: z.discriminatedUnion("type", [
      z.object({ type: z.literal("new"), reading: Details, recalled: z.array(Fact) }),
      z.object({ type: z.literal("change"), change: Change }),
    ]),
  }),
  output: z.unknown(),
  async done(turn, _, { purpose }) {
    if (purpose.type === "new")
      return turn.submit({ type: "plan", details: purpose.reading, recalled: purpose.recalled });
    const waiting = ((await turn.load(unfinished)) ?? []).flatMap(({ taskId, change }) =>
      !taskId && change?.tripId === purpose.change.tripId ? [change] : [],
    );
    for (const { tripId, base, request } of [purpose.change, ...waiting])
      turn.submit({ ...editing(tripId, { type: "patch", base, request }), approved: true });
  },
});
