import { nameKey } from "../world/fold.ts";
/** Replies that say yes, or no, and nothing else. */
export const AGREES =
  /^(?:y|yes|yes,? please|ok|okay|sure|confirm|book it|好的?|是的?|可以|确认(?:预订)?|确定)[.!。！]?$/i;
export const DECLINES = /^(?:n|no|no,? thanks|cancel|don'?t|不|不要了?|不订了?|不用了?|算了|取消)[.!。！]?$/i;

export const agrees = (reply: string): boolean => AGREES.test(reply.trim());

const BEFORE_A_NAME = /^(?:please )?(?:book|take|choose|buy|i'?ll take|(?:帮我|我)?(?:预订|订|买|选|要))\s*(?:the )?/i;

/** Whether a reply is a name, or "book" and that name. */
export function choosesByName(reply: string, name: string): boolean {
  const key = (words: string) => nameKey(words).replace(/^the | /g, "");
  return key(name) !== "" && key(name) === key(reply.trim().replace(BEFORE_A_NAME, ""));
}
