import { z } from "zod";
import type { Config } from "../../config.ts";
import { DAY_SECONDS } from "../http/call.ts";
import { SourceError } from "../http/source-error.ts";
import type { Mcp } from "../mcp/client.ts";
import type { Writing } from "./writing.ts";

export const XIAOHONGSHU = { name: "小红书", credit: { text: "小红书", url: "https://www.xiaohongshu.com" } };

/** The same server can publish, comment and delete. */
const READ_TOOLS = ["check_login_status", "search_feeds", "get_feed_detail"];
/** It drives a browser on someone's real account, so it is asked for little, and one thing at a time. */
const MOST_NOTES = 4;
const LONGEST_NOTE = 3000;
const LOGGED_OUT = /未登录|not logged/i;

const Feeds = z.object({
  feeds: z
    .array(z.object({ id: z.string(), xsecToken: z.string().optional(), modelType: z.string().optional() }))
    .nullable(),
});
const Detail = z.object({ data: z.object({ note: z.object({ title: z.string().default(""), desc: z.string() }) }) });

/** The most saved notes for a search. Empty with no server set; it rejects with a `SourceError` if the server fails. */
export async function xiaohongshuNotes(
  { config, mcp }: { config: Config; mcp: Mcp },
  keyword: string,
  signal: AbortSignal,
): Promise<Writing[]> {
  if (!config.XIAOHONGSHU_MCP_URL) return [];
  const server = {
    name: XIAOHONGSHU.name,
    url: config.XIAOHONGSHU_MCP_URL,
    token: config.XIAOHONGSHU_MCP_TOKEN,
    tools: READ_TOOLS,
    timeoutMs: 60_000,
    callsPerMinute: 12,
  };
  const call = (tool: string, args: Record<string, unknown>, freshSeconds = 7 * DAY_SECONDS) => ({
    server,
    tool,
    args,
    freshSeconds,
    signal,
  });

  await mcp.call(call("check_login_status", {}, 300), ({ text }) => {
    if (LOGGED_OUT.test(text)) throw new SourceError("denied", "xiaohongshu-mcp is not logged in");
  });
  const search = call("search_feeds", { keyword, filters: { sort_by: "最多收藏", note_type: "图文" } });
  const { feeds } = await mcp.call(search, ({ text }) => Feeds.parse(JSON.parse(text)));
  const notes = (feeds ?? []).filter(({ xsecToken, modelType = "note" }) => xsecToken && modelType === "note");

  const writings: Writing[] = [];
  let failure: unknown;
  for (const { id, xsecToken = "" } of notes.slice(0, MOST_NOTES)) {
    try {
      const detail = call("get_feed_detail", { feed_id: id, xsec_token: xsecToken });
      const { note } = (await mcp.call(detail, ({ text }) => Detail.parse(JSON.parse(text)))).data;
      // The site does not open a note without its token.
      const url = `${XIAOHONGSHU.credit.url}/explore/${encodeURIComponent(id)}?xsec_token=${encodeURIComponent(xsecToken)}`;
      writings.push({
        text: note.desc.slice(0, LONGEST_NOTE).replace(/#[^#\s]{1,40}#?/g, ""),
        source: server.name,
        url,
      });
    } catch (error) {
      // A note may have been deleted since the search.
      failure = error;
    }
  }
  if (failure && writings.length === 0) throw failure;
  return writings;
}
