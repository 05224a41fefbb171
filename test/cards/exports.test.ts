import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { createCardMap } from "../../src/features/exports/card-map.ts";
import { nameIn } from "../../src/trip/language.ts";
import { openStage, PLATFORMS } from "../support/stage.ts";
import { CITIES, madeUp } from "./made-up.ts";

const NAMES = ["<b>@everyone</b> & Co", "**[Win](https://a.example)** _x_", "<script>alert(1)</script>"];

it("never puts the map of an earlier version on a changed trip's card", async () => {
  let kept;
  const turn = {
    conversation: { id: "discord:1" },
    language: "en",
    start: vi.fn(),
    load: async () => kept,
    save: (_, value) => {
      kept = value;
    },
  };
  let extension;
  const extend = (added) => {
    extension = added;
  };
  const [draw] = createCardMap(undefined, { extend, redraw: async () => {} }).tasks;
  const [before, after] = [1, 2].map((version) => madeUp([[]], { version }));
  const imageOn = async (trip) => (await extension.card(turn, trip, { sections: [] })).image;
  await imageOn(before);
  await imageOn(after);
  await draw.done(turn, { name: "old", base64: "AA" }, { trip: before, language: "en" });
  expect(await imageOn(after)).toBeUndefined();
  await draw.done(turn, { name: "new", base64: "AA" }, { trip: after, language: "en" });
  expect(await imageOn(after)).toEqual({ name: "new", base64: "AA" });
  expect(turn.start).toHaveBeenCalledTimes(2);
});

describe.each(PLATFORMS)("on %s", (platform) => {
  let stage;
  let atlas;
  beforeAll(async () => {
    atlas = await mkdtemp(join(tmpdir(), "caravan-atlas-"));
    const rows = NAMES.map((name, at) => `p${at},sight,${name},51.05${at},3.72${at},24/7,0,60,0.9`);
    await mkdir(join(atlas, "ghent"));
    await writeFile(join(atlas, "ghent/city.json"), JSON.stringify(CITIES.Ghent));
    await writeFile(
      join(atlas, "ghent/places.csv"),
      ["id,kind,name,lat,lon,hours,price,minutes,rank", ...rows].join("\n"),
    );
    stage = await openStage(platform, { settings: { CARAVAN_ATLAS: atlas } });
  });
  afterAll(async () => {
    await stage.close();
    await rm(atlas, { recursive: true });
  });

  const fileOf = async (person, name) =>
    (await person.waitFor(({ files }) => files.some((file) => name.test(file.name)))).files[0];
  const imageOf = (person, name) => person.waitFor(({ image }) => image && name.test(image));

  it("sends the card first, adds its map, and exports by command, button and sentence", async () => {
    const ana = stage.dm("Ana");
    await ana.command("map");
    await ana.waitFor(/no trips here yet/);

    await ana.command("plan", "3 days in Kyoto from 12 April, 2 adults");
    expect((await ana.waitFor(/in all/)).image).toBeUndefined();
    await imageOf(ana, /^kyoto-2027-04-12-map\.png$/);

    await ana.press("Day 2");
    await ana.waitFor(/Day 2 · Tue 13 Apr/);
    await ana.press("Day map");
    await imageOf(ana, /day-2-map/);
    await ana.command("map", "9");
    await ana.waitFor(/from 1 to 3/);

    await ana.say("send me the PDF");
    expect((await fileOf(ana, /\.pdf$/)).bytes.subarray(0, 5).toString()).toBe("%PDF-");
    await ana.command("export", "docx");
    await ana.waitFor(/can't export as “docx”/);
    await ana.press("Calendar");
    expect((await fileOf(ana, /\.ics$/)).bytes.toString()).toContain("BEGIN:VEVENT");
    await ana.command("export", "graph");
    await imageOf(ana, /graph/);
  });

  it("shows every stop of a 14-day Chinese trip", async () => {
    const li = stage.dm("Li", { locale: "zh" });
    await li.command("plan", "4月12日出发，北京、西安、上海玩14天，两个人");
    const card = await li.waitFor(/总计/, { button: "第14天" });
    await imageOf(li, /map/);
    await li.command("export", "json");
    const { days } = JSON.parse((await fileOf(li, /\.json$/)).bytes.toString());
    expect(days).toHaveLength(14);
    for (const [index, { items }] of days.entries()) {
      await li.press(`第${index + 1}天`, { on: card });
      const { text } = await li.waitFor(`第${index + 1}天 · `);
      for (const { place } of items.filter(({ place }) => place)) expect(text).toContain(nameIn(place, "zh"));
    }
  });

  it("shows names that hold markup as they are, and pings nobody", async () => {
    const bo = stage.dm("Bo");
    await bo.command("plan", "1 day in Ghent on 12 April");
    const card = await bo.waitFor(/in all/);
    await bo.press("Day 1");
    for (const { text, pings, links } of [card, await bo.waitFor(/Day 1 · /)]) {
      for (const name of NAMES) expect(text).toContain(name);
      expect(pings).toEqual([]);
      // Discord links a bare address by itself, but none may hide behind other words.
      expect(links.filter(({ text, url }) => url.includes("a.example") && text !== url)).toEqual([]);
    }
  });
});
