import type { Action } from "../../actions/action.ts";
import { hasWishes } from "../../group/wishes.ts";
import { exactPhrase, leavesAmongOtherWords } from "../phrases.ts";
import { read } from "../read.ts";
import type { Reading } from "../reading.ts";
import type { Heard, Situation } from "../situation.ts";
import { isOneOfSeveral, ownJourneyIn, tellsOwnTravel } from "./own-journey.ts";
import { tellsOwnCeiling, tellsOwnDates, toldWhileDeciding } from "./topic.ts";
import { readWishes } from "./wishes.ts";

const OWN_TASTE =
  /^(?:i (?:really |just )?(?:love|like|hate|dislike|enjoy|don['’]?t like)|i['’]?m (?:really |not )?into)\b|^我(?!们)(?:很|特别|不)?(?:喜欢|讨厌|爱)/i;
const VOTES_FOR = /^(?:i vote(?: for)?|my vote (?:is|goes)(?: for| to)?|\+1 for) (.+)$|^我投票?给?(.+)$/i;

/** One person's taste or vote is weighed with the others', and is no change for all. */
function ownWishIn(text: string, situation: Situation): Action | undefined {
  if (!isOneOfSeveral(situation) || /[?？]/.test(text)) return undefined;
  const [, english, voted = english] = VOTES_FOR.exec(text) ?? [];
  if (voted) return { type: "tell", topic: "wish", text: voted };
  const { wishes, unread, hasLimit } = readWishes(text, (clause) => read(clause, situation));
  const isOnlyTaste = OWN_TASTE.test(text) && hasWishes(wishes) && unread.length === 0 && !hasLimit;
  return isOnlyTaste && wishes.mustSee.length === 0 ? { type: "tell", topic: "wish", text } : undefined;
}

/** What follows "count me in", if a message begins so. */
export function afterJoining(text: string, { group }: Situation): string | undefined {
  const [, first = "", rest] = /^(.{2,20}?)(?:[,.!，。！]+| and | but )\s*(\S.*)$/s.exec(text) ?? [];
  const action = group && group !== "none" ? exactPhrase(first, true) : undefined;
  return action?.type === "group" && action.step === "join" ? rest : undefined;
}

/** What one of a group says of their own part in it, which asks for no change to its plan. */
export function heardOfMember(text: string, reading: Reading, situation: Situation): Heard | undefined {
  const { group, today } = situation;
  if (!group || group === "none") return undefined;
  if (tellsOwnCeiling(text, situation)) return { actions: [{ type: "limits", link: "", text }], options: [] };
  const own = ownJourneyIn(text, situation) ?? ownWishIn(text, situation);
  if (own) return { actions: [own], options: [] };
  const told = group === "deciding" ? toldWhileDeciding(text, reading, situation) : [];
  if (told.length < 2 && tellsOwnDates(text, today))
    return { actions: [{ type: "tell", topic: "free", text }], options: [] };
  if (told.length > 0) return { actions: told, options: [] };
  return leavesAmongOtherWords(text) ? { actions: [], options: [[{ type: "group", step: "leave" }]] } : undefined;
}

/** In a group, one person's coming or going need not be everybody's. */
export const forOneAlone = (text: string, situation: Situation, heard: Heard): Heard =>
  isOneOfSeveral(situation) && tellsOwnTravel(text) && heard.actions.some(({ type }) => type === "edit")
    ? { ...heard, actions: [], options: [heard.actions] }
    : heard;
