import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { withSetting } from "../../cli/operate/env-file.ts";
import { SETTINGS } from "../../src/config.ts";
import { shipped } from "../../src/package-root.ts";
import { until } from "../runtime/harness.ts";
import { createAudience, startFake } from "../support/fakes/audience.ts";
import { startModelServer } from "../support/model-server.ts";
import { caravan, launch, newFolder } from "./command.ts";

const envIn = (folder) => readFileSync(join(folder, ".env"), "utf8");
const modeIn = (folder) => statSync(join(folder, ".env")).mode & 0o777;

test("config changes one line, keeps the rest, closes the file to others and never shows a secret", async () => {
  const folder = newFolder();
  writeFileSync(join(folder, ".env"), "\uFEFFAMAP_KEY=old\r\n# Mine\r\nREDIS_URL=redis://:pass-word@db\r\n", {
    mode: 0o644,
  });
  const set = await caravan(folder, ["config", "set", "amap_key"], { typed: ["new#key"] });
  expect(envIn(folder)).toBe("AMAP_KEY='new#key'\n# Mine\nREDIS_URL=redis://:pass-word@db\n");
  expect(modeIn(folder)).toBe(0o600);
  const { said } = await caravan(folder, ["config", "--all"]);
  expect(said).toMatch(
    /REDIS_URL=redis:\/\/:\[hidden\]@db.*MODEL_DAILY_TOKENS=20000000.*AMAP_KEY=\[hidden\] +# from \.env/s,
  );
  expect(set.said + said).not.toMatch(/new#key|pass-word/);
});

test("config refuses a bad name or value, and can mend a file that has one", async () => {
  const folder = newFolder();
  writeFileSync(join(folder, ".env"), "LOG_LEVEL=loud\n");
  expect((await caravan(folder, ["config", "set", "DISCORD_TOKN", "x"])).said).toContain("DISCORD_TOKEN?");
  expect(await caravan(folder, ["config", "set", "PORT", "http"])).toMatchObject({
    status: 1,
    said: expect.stringContaining("Setting PORT"),
  });
  expect((await caravan(folder, ["config", "unset", "LOG_LEVEL"])).status).toBe(0);
  expect(envIn(folder)).toBe("");
});

test("a value is read back as it was given, or else refused, and its neighbours stay", () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1, unit: fc.constantFrom(..."ab #$='\"\\n键") }), (value) => {
      fc.pre(!(value.includes("'") && value.includes('"')));
      const written = withSetting("HOST=a\nAMAP_KEY=1\nexport AMAP_KEY=2\nPORT=1", "AMAP_KEY", value);
      expect({ ...parseEnv(written) }).toEqual({ HOST: "a", AMAP_KEY: value, PORT: "1" });
    }),
    { seed: 1 },
  );
  expect(() => withSetting("", "AMAP_KEY", "#'\"`")).toThrow("by hand");
});

test("setup tries each token, asks again for a bad one, and saves what works", async () => {
  const [discord, telegram] = await Promise.all([startFake("discord"), startFake("telegram")]);
  const model = await startModelServer({ answer: () => "Hello" });
  onTestFinished(() => Promise.all([discord.close(), telegram.close(), model.stop()]));
  const { DISCORD_TOKEN, DISCORD_API_BASE } = discord.settings;
  const { TELEGRAM_API_ROOT } = telegram.settings;
  const { OPENAI_MODEL, OPENAI_BASE_URL } = model.settings;
  const folder = newFolder();
  const typed = [
    "bad-token",
    "n",
    DISCORD_TOKEN,
    "1:bad-token",
    "",
    "",
    OPENAI_MODEL,
    OPENAI_BASE_URL,
    "",
    "me@example.org",
  ];
  const { said } = await caravan(folder, ["setup"], { settings: { DISCORD_API_BASE, TELEGRAM_API_ROOT }, typed });
  expect(said).toMatch(/Discord refused.*that of Caravan.*Telegram refused.*answers/s);
  expect(said).not.toMatch(/bad-token|stand-in\.discord/);
  expect({ ...parseEnv(envIn(folder)) }).toEqual({
    DISCORD_TOKEN,
    OPENAI_MODEL,
    OPENAI_BASE_URL,
    CARAVAN_CONTACT: "me@example.org",
  });
  expect(modeIn(folder)).toBe(0o600);
});

test("a running Caravan takes up a model that is set later, and outlives a mistake in .env", async () => {
  const [telegram, model] = await Promise.all([startFake("telegram"), startModelServer({ answer: () => "Hello" })]);
  onTestFinished(() => Promise.all([telegram.close(), model.stop()]));
  const folder = newFolder();
  const server = launch(folder, ["serve"], telegram.settings);
  await until(() => expect(server.said).toContain("Caravan is running"));
  writeFileSync(join(folder, ".env"), "OPENAI_BASE_URL=nowhere\n");
  await until(() => expect(server.said).toContain("has a mistake"));
  for (const name of ["OPENAI_BASE_URL", "OPENAI_MODEL"])
    await caravan(folder, ["config", "set", name, model.settings[name]]);
  await until(() => expect(server.said).toMatch(/"changed":\[[^\]]*OPENAI_MODEL/));
  await createAudience(telegram).dm().say("3 days in Kyoto, somewhere my grandmother would have painted");
  await until(() => expect(model.requests).not.toEqual([]));
});

test("the manual has every setting", () => {
  const manual = readFileSync(shipped("docs/settings.md"), "utf8");
  expect(SETTINGS.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
