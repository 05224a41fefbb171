import type { Config } from "../../src/config.ts";
import type { Limiter } from "../../src/sources/shared-state.ts";
import { agentWords } from "../../src/wording/agents.ts";
import type { Skill } from "./skill.ts";

export interface Limits {
  config: Config;
  limiter: Limiter;
}

/** Its message is for the caller. */
export class TooManyCalls extends Error {}

/** A caller may ask as often as a user of the chat, and a token, with all whom it speaks for, as often as a group. */
export const limited = (skill: Skill, { config, limiter }: Limits): Skill => ({
  ...skill,
  async run(input, call) {
    const [holder] = call.caller.split("/");
    const allowances = [
      [`calls-of-agent:${call.caller}`, config.CARAVAN_USER_LIMIT],
      [`calls-with-token:${holder}`, config.CARAVAN_CHAT_LIMIT],
    ] as const;
    for (const [key, perMinute] of allowances) {
      const waitMs = perMinute > 0 ? await limiter.spend(key, 1, perMinute, 60) : 0;
      if (waitMs > 0) throw new TooManyCalls(agentWords[call.language].tooMany(Math.ceil(waitMs / 1000)));
    }
    return skill.run(input, call);
  },
});
