import { z } from "zod";
import { Action, DetailName } from "./action.ts";
import { Details } from "./details.ts";
/** What Caravan has asked, and the Actions that wait for the answer. */
export const OpenQuestion = z.object({
  about: DetailName,
  actions: z.array(Action),
  /** What each of its buttons says. */
  answers: z.array(Details),
  /** The turn that asked. */
  turn: z.string(),
});
export type OpenQuestion = z.infer<typeof OpenQuestion>;

/** A button under a card, as the Actions that a press of it asks for. */
export const Choice = z.object({ label: z.string(), actions: z.array(Action) });
export type Choice = z.infer<typeof Choice>;
