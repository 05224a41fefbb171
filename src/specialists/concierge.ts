import { z } from "zod";
import { Action } from "../actions/action.ts";
import { IsoDate } from "../trip/time.ts";
import { Trip } from "../trip/trip.ts";
import { contract } from "./contract.ts";

export const HistoryLine = z.object({ role: z.enum(["user", "assistant"]), text: z.string() });
export type HistoryLine = z.infer<typeof HistoryLine>;

/** All that the concierge is told. It has the public view of a trip, and so cannot hold a private limit. */
const Brief = z.object({
  /** The messages that have had no answer, oldest first. */
  texts: z.array(z.string()),
  history: z.array(HistoryLine),
  today: IsoDate,
  trip: Trip.optional(),
  otherTrips: z.array(z.object({ id: z.string(), title: z.string() })),
  remembered: z.array(z.string()),
  /** The request or look-up that the message may continue. */
  subject: Action.optional(),
  /** The labels of the buttons last offered. */
  buttons: z.array(z.string()),
  group: z.enum(["none", "deciding", "planned"]).optional(),
  /** The message followed /plan. */
  toPlan: z.boolean().optional(),
});
export type ConciergeBrief = z.infer<typeof Brief>;

export const ConciergeReply = z.object({
  /** The model's own words, as plain text. */
  text: z.string(),
  links: z.array(z.string()),
  actions: z.array(Action),
  /** What is not done without a person's press. */
  toConfirm: z.array(Action),
  /** The place of a button that the message chose in words. */
  button: z.int().optional(),
});
export type ConciergeReply = z.infer<typeof ConciergeReply>;

export const askConcierge = contract({
  name: "concierge",
  description: "Reads a traveller's message as Actions, and answers in words. It gives nothing where the model fails.",
  input: Brief,
  output: ConciergeReply.optional(),
});
