import { expect, onTestFinished, test } from "vitest";
import { isSecret, SETTINGS } from "../../src/config.ts";
import { fault, startModelServer } from "../support/model-server.ts";
import { dumpRedis } from "../support/redis.ts";
import { openStage, PLATFORMS } from "../support/stage.ts";
import { reply, startStandIn } from "../support/stand-in.ts";

/** Of no shape that gives a secret away. The bots keep the tokens that their fakes know. */
const PLANTED = Object.fromEntries(
  SETTINGS.filter((name) => isSecret(name) && !/^(DISCORD|TELEGRAM)/.test(name)).map((name) => [
    name,
    `planted+${name}/1`,
  ]),
);
const PRIVATE = "my friend Zebulon is unwell";

test.each(PLATFORMS)(
  "on %s no key reaches the log, Redis or a chat, though every service says it back",
  async (platform) => {
    const [sources, model] = await Promise.all([startStandIn(), startModelServer()]);
    onTestFinished(() => Promise.all([sources.stop(), model.stop()]));
    const servers = ["XIAOHONGSHU_MCP_URL", "RAIL_12306_MCP_URL"].map((name) => [name, `${sources.url}/${name}`]);
    const addresses = { ...sources.settings, ...Object.fromEntries(servers) };
    let answers = 0;
    for (const name of Object.keys(addresses)) {
      sources.handlers[name] = (seen) => {
        const said = JSON.stringify([seen.query, seen.headers]);
        const errors = { status: "0", info: said, error_message: said, error: { message: said } };
        return answers++ % 3 === 2 ? reply(400, said) : errors;
      };
    }
    model.answer = () => fault(500, `Bad key ${PLANTED.OPENAI_API_KEY}`);
    const settings = { ...addresses, ...model.settings, ...PLANTED, CARAVAN_OFFLINE: "0", LOG_LEVEL: "debug" };
    const stage = await openStage(platform, { settings });
    onTestFinished(stage.close);
    for (const trouble of [500, 429, "drop"]) stage.fake.inject({ on: "send", fault: trouble, retryAfterSeconds: 0.1 });

    const ana = stage.dm("Ana");
    for (const text of [
      "3 days in Beijing from 3 March",
      "gigs in London",
      "links for Paris",
      "weather in Rome tomorrow",
      PRIVATE,
    ]) {
      await ana.say(text);
      await stage.settled(ana);
    }
    await ana.command("trip");
    await ana.waitFor("Beijing", { button: "Day 1" });

    const sent = JSON.stringify(sources.requests);
    for (const name of ["GOOGLE_MAPS_KEY", "AMAP_KEY", "QWEATHER_KEY", "TICKETMASTER_KEY", "SERPER_KEY", "TAVILY_KEY"])
      expect(sent).toContain(PLANTED[name]);
    expect(stage.logged()).toContain("was not delivered");
    expect(stage.logged()).toContain("The model did not answer");
    const headers = { authorization: `Bearer ${PLANTED.CARAVAN_ACCESS_TOKENS}` };
    const metrics = await (await fetch(`${stage.url}/metrics`, { headers })).text();
    const forOperator = [stage.logged(), ...stage.announced, metrics].join("\n");
    const everywhere = [
      forOperator,
      await dumpRedis(stage.redis),
      JSON.stringify(stage.fake.calls.map(({ body }) => body)),
    ].join("\n");
    expect(everywhere.match(/.{0,80}planted.{0,80}/g)).toBeNull();
    expect(everywhere).not.toContain(stage.config.DISCORD_TOKEN ?? stage.config.TELEGRAM_BOT_TOKEN);
    expect(forOperator).not.toMatch(/Zebulon|interaction-token|3 days in Beijing/);
  },
);
