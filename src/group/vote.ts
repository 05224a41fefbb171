import { z } from "zod";
import { Names } from "../trip/language.ts";

/** One row of buttons. */
export const MOST_OPTIONS = 5;
export const VOTE_MS = 24 * 3600_000;

const Option = z.object({ name: z.string(), names: Names });
export type Option = z.infer<typeof Option>;

export const Vote = z.object({
  /** In the order suggested. */
  options: z.array(Option),
  /** An option's name by the member's id. */
  ballots: z.record(z.string(), z.string()),
  closesMs: z.number(),
  winner: z.string().optional(),
});
export type Vote = z.infer<typeof Vote>;

export const votersFor = ({ ballots }: Pick<Vote, "ballots">, { name }: { name: string }): string[] =>
  Object.keys(ballots).filter((id) => ballots[id] === name);

/** The most votes win. A tie goes to the organiser's choice if that is in it, and else to the first suggested. */
export function leaderOf<Named extends { name: string }>(
  vote: Pick<Vote, "ballots"> & { options: Named[] },
  organiser = "",
): { option: Named; tie?: "organiser" | "first" } | undefined {
  const most = Math.max(...vote.options.map((option) => votersFor(vote, option).length));
  const level = vote.options.filter((option) => votersFor(vote, option).length === most);
  const favoured = level.find(({ name }) => name === vote.ballots[organiser]);
  const option = favoured ?? level[0];
  return option && (level.length > 1 ? { option, tie: favoured ? "organiser" : "first" } : { option });
}
