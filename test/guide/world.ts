import assert from "node:assert/strict";
import { z } from "zod";
import { mcpText, startMcpServer } from "../support/mcp-server.ts";
import { openData } from "../support/open-data.ts";
import { startStandIn } from "../support/stand-in.ts";
import { TODAY } from "./support.ts";

export const MARKUP = "Beware of **touts** at <script>alert(1)</script> @everyone [the gate](https://evil.example).";

const SIGHTS = ["Amber Museum", "Birch Park", "Cloth Hall Museum", "Dome Cathedral", "Elm Garden", "Forge Museum"];
const listing = (type, name, at, rest = "") =>
  `* {{${type} | name=${name} | lat=${58.375 + at / 500} | long=${26.715 + at / 700} | hours=Daily 09:00-21:00 | ${rest} }}`;

/** A made-up guide to a city that the atlas lacks. */
const TARTU = [
  "==See==",
  ...SIGHTS.map((name, at) =>
    listing("see", name, at, `price=€8 | wikidata=Q${at + 1} | url=https://sight${at}.example`),
  ),
  "Allow 2-3 hours for the Amber Museum, which is larger than it looks.",
  "You must book the Forge Museum two weeks in advance.",
  "Don't miss the view from the river bank at sunset.",
  "==Eat==",
  listing("eat", "Rye House", 7, "price=€14"),
  listing("eat", "Green Bowl", 8, "price=€11 | content=Vegan food."),
  "==Sleep==",
  listing("sleep", "Hotel Linden", 2, "price=€90"),
  listing("sleep", "Hotel Faraway", 20, "price=€50"),
  listing("sleep", "Hotel Regal", 3, "price=€190"),
  "==Stay safe==",
  "Pickpockets work the bus station on market days. This is seldom a problem elsewhere, so avoid worry.",
  "Beware of icy steps at the Dome Cathedral in winter.",
  "{{geo|58.38|26.72}}",
].join("\n");

const ELEMENTS = [{ type: "node", id: 9, lat: 58.39, lon: 26.7, tags: { name: "玩具博物馆", tourism: "museum" } }];

const pages = (host) =>
  Array.from({ length: 8 }, (_, at) => ({
    title: `Page ${at} *of* <b>${host}</b>`,
    url: at === 0 ? "javascript:alert(1)" : `https://${host}${Math.max(at, 2)}.example/${at}`,
    text: at === 1 ? MARKUP : "A pleasant university town ...",
  }));

const NOTE =
  "📍玩具博物馆\n建议游玩1.5小时，需提前3天预约。\n\n📍月球酒吧\n一定要去看看夜景，人少。\n\n火车站门口拉客的车千万别坐！#塔尔图#";

const xiaohongshu = (state) => ({
  check_login_status: { input: {}, run: () => mcpText(state.loggedIn ? "✅ 已登录" : "❌ 未登录") },
  search_feeds: {
    input: {
      keyword: z.string(),
      filters: z.strictObject({ sort_by: z.enum(["最多收藏"]), note_type: z.enum(["图文"]) }),
    },
    run() {
      const feeds = [
        { id: "hot", modelType: "hot_query" },
        { id: "n1", xsecToken: "t/1=", modelType: "note" },
      ];
      return mcpText(JSON.stringify({ feeds, count: 2 }));
    },
  },
  get_feed_detail: {
    input: { feed_id: z.literal("n1"), xsec_token: z.literal("t/1=") },
    run: () => mcpText(JSON.stringify({ feed_id: "n1", data: { note: { title: "塔尔图", desc: NOTE } } })),
  },
  publish_content: { input: {}, run: () => assert.fail("a tool that writes was called") },
});

/** Every source that the guide uses, each strict about its contract. Dates in `wet` are forecast rain. */
export async function startWorld() {
  const state = { loggedIn: true, wet: new Set<string>(), today: TODAY };
  const open = openData({
    get today() {
      return state.today;
    },
    pages: { Tartu: TARTU },
  });
  const [mcp, standIn] = await Promise.all([
    startMcpServer(xiaohongshu(state), { token: "xhs-token", sse: false }),
    startStandIn({
      ...open,
      PHOTON_URL: openData({ today: TODAY, elements: ELEMENTS }).PHOTON_URL,
      OPEN_METEO_URL(seen) {
        const { daily } = open.OPEN_METEO_URL(seen);
        const ifWet = (name, wet) => daily[name].map((dry, at) => (state.wet.has(daily.time[at]) ? wet : dry));
        const rain = {
          precipitation_probability_max: ifWet("precipitation_probability_max", 90),
          precipitation_sum: ifWet("precipitation_sum", 14),
          weather_code: ifWet("weather_code", 63),
        };
        return { daily: { ...daily, ...rain } };
      },
      WIKIDATA_URL(seen) {
        const { action, ids, props } = seen.query;
        if (props !== "claims") return open.WIKIDATA_URL(seen);
        assert(action === "wbgetentities" && /^Q\d+(\|Q\d+){0,49}$/.test(ids));
        const claim = (rank, value) => ({
          rank,
          mainsnak: { snaktype: "value", datavalue: { value, type: "string" } },
        });
        const claimsOf = (id) =>
          id === "Q2" ? [] : { P18: [claim("deprecated", "Old.jpg"), claim("normal", `${id} view.jpg`)] };
        return { entities: Object.fromEntries(ids.split("|").map((id) => [id, { id, claims: claimsOf(id) }])) };
      },
      COMMONS_URL({ query: { prop, iiprop, iiurlwidth, titles } }) {
        assert.deepEqual([prop, iiprop, iiurlwidth], ["imageinfo", "url|extmetadata", "960"]);
        const page = (title) => {
          const extmetadata = {
            Artist: { value: '<a href="//commons.wikimedia.org/wiki/User:A">Ann &amp; Co</a>' },
            ...(!title.includes("Q3") && { LicenseShortName: { value: "CC BY-SA 4.0" } }),
          };
          const thumburl = `https://upload.wikimedia.org/960px-${encodeURIComponent(title.slice(5))}`;
          return { title, imageinfo: [{ thumburl, extmetadata }] };
        };
        return { query: { pages: titles.split("|").map(page).reverse() } };
      },
      SERPER_URL({ method, path, headers, body }) {
        assert.deepEqual([method, path, headers["x-api-key"]], ["POST", "/search", "serper-key"]);
        assert.deepEqual(Object.keys(body), ["q", "hl", "num"]);
        const organic = pages("serper").map(({ title, url, text }) => ({ title, link: url, snippet: text }));
        return { searchParameters: body, organic };
      },
      TAVILY_URL({ method, path, headers, body }) {
        assert.deepEqual([method, path, headers.authorization], ["POST", "/search", "Bearer tavily-key"]);
        assert(body.query && body.max_results <= 20);
        return {
          query: body.query,
          results: pages("tavily").map(({ title, url, text }) => ({ title, url, content: text })),
        };
      },
    }),
  ]);
  const keys = { SERPER_KEY: "serper-key", TAVILY_KEY: "tavily-key", XIAOHONGSHU_MCP_TOKEN: "xhs-token" };
  return Object.assign(standIn, {
    state,
    mcp,
    keyless: { ...standIn.settings, CARAVAN_OFFLINE: "0" },
    keyed: { ...standIn.settings, ...keys, CARAVAN_OFFLINE: "0", XIAOHONGSHU_MCP_URL: mcp.url },
    async close() {
      await Promise.all([standIn.stop(), mcp.stop()]);
      assert.deepEqual(standIn.violations, []);
    },
  });
}
