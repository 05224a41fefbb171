import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { understand } from "../../src/understand/reader.ts";
import { doneFor, withTrip } from "../language/trips.ts";
import { openChat } from "../talk/support.ts";

/** Monday 12 to Saturday 17 April. */
const paris = await withTrip("6 days in Paris from 12 April, 2 adults, must see the Louvre and the Orsay");
const [louvre, orsay] = ["Louvre Museum", "Musée d'Orsay"].map(
  (name) => paris.places.find((place) => place.name === name).id,
);
const undo = { type: "undo", trip: "trip", version: 2 };

function after(change) {
  const { actions, options } = understand(change, paris);
  return { ...paris, last: { action: actions[0] ?? options[0][0], undo } };
}

describe("a correction takes the last change back, and makes it with the corrected part", () => {
  const lateOn = (day, time = "10:30") => [{ type: "start", day, time }];

  it.each([
    ["第二天10:30再出门", "不对，是第三天晚点出门，不是第二天", lateOn(3)],
    ["第二天10:30再出门", "说错了，第三天晚点出门", lateOn(3)],
    ["第二天10:30再出门", "不对，第三天11点出门", lateOn(3, "11:00")],
    ["start day 2 at 10:30", "No, I meant day 3", lateOn(3)],
    ["start day 2 at 10:30", "sorry, Wednesday not Tuesday", lateOn(3)],
    ["start day 2 at 10:30", "no, start later on Wednesday", lateOn(3)],
    ["start day 2 at 10:30", "no, start earlier on Wednesday", [{ type: "start", day: 3, byMinutes: -60 }]],
    ["start day 2 at 10:30", "no I meant day 3, and drop the Louvre", [...lateOn(3), { type: "drop", stop: louvre }]],
    ["start later on day 2 and day 3", "sorry, day 4 not day 2", [{ day: 4 }, { day: 3 }]],
    ["on day 2 start at 10am and finish at 6pm", "I meant day 3", [...lateOn(3, "10:00"), { day: 3, time: "18:00" }]],
    ["on day 2 start at 10am and finish at 6pm", "sorry, 11 not 10", [...lateOn(2, "11:00"), { time: "18:00" }]],
    ["swap day 1 and day 2", "sorry, day 3 not day 2", [{ type: "swapDays", day: 1, withDay: 3 }]],
    ["move the Louvre to Thursday at 2pm", "不对，是周五，不是周四", [{ stop: louvre, day: 5, time: "14:00" }]],
    ["move the Louvre to Thursday at 2pm", "no, move it to Friday", [{ stop: louvre, day: 5, time: "14:00" }]],
    ["move the Louvre to Wednesday", "no, the day after", [{ stop: louvre, day: 4 }]],
    ["move the Louvre to Wednesday", "no, move the Orsay, not the Louvre", [{ stop: orsay, day: 3 }]],
    ["finish by 7 every night", "except Thursday", [1, 2, 3, 5, 6].map((day) => ({ day, time: "19:00" }))],
    ["drop the Louvre", "no I meant drop the Orsay", [{ type: "drop", stop: orsay }]],
    ["we are 3 adults", "I meant 4 adults", [{ wishes: { adults: 4 } }]],
    ["add a day", "no I meant one day less", [{ type: "length", byDays: -1 }]],
    ["push the trip back a week", "I meant earlier not later", [{ type: "shift", byDays: -7 }]],
    ["spend 2 hours at the Louvre", "sorry I meant 3 hours", [{ type: "linger", minutes: 180 }]],
    ["keep Saturday free", "I meant just the afternoon", [{ type: "end", day: 6, time: "13:00" }]],
    [
      "I have a meeting Tuesday 2-4pm",
      "sorry, Wednesday not Tuesday",
      [{ wishes: { busy: [{ from: "14:00", to: "16:00", dates: ["2027-04-14"] }] } }],
    ],
  ])("“%s”, then “%s”", (change, correction, edits) =>
    expect(doneFor(correction, after(change))).toMatchObject([undo, ...edits]),
  );

  it.each([
    "start day 3 later too",
    "第三天也晚点出门",
    "start day 3 at 11",
    "no, drop the Louvre",
    "no, day 3 is fine",
  ])("“%s” is none", (text) =>
    expect(doneFor(text, after("start day 2 at 10:30")).map(({ type }) => type)).not.toContain("undo"),
  );
});

describe("in the chat", () => {
  let stage;
  beforeAll(async () => {
    stage = await openChat("telegram");
  });
  afterAll(() => stage.close());

  it("one Undo takes back a change with its corrections", async () => {
    const ana = stage.traveller();
    await ana.tell("4 days in Lisbon from 14 May, 2 adults");
    await ana.tell("we are 3 adults");
    expect(await ana.tell("I meant 4 adults")).toMatch(/taken the last change back[\s\S]*2 adults → 4 adults/);
    expect(await ana.tell("说错了，是5个大人")).toMatch(/已撤回[\s\S]*2位成人 → 5位成人/);
    expect(await ana.tell("撤销")).toContain("5位成人 → 2位成人");
    expect(await ana.tell("撤销")).toContain("没有可以撤销");
  });

  it("does not ask again about a stop that was given up", async () => {
    const ana = stage.traveller();
    await ana.tell("1 day in Kyoto on 13 April, 2 adults");
    await ana.tell("we have tickets for the Kyoto Railway Museum on Tuesday at 15:00");
    await ana.tap("Go ahead");
    expect(await ana.tell("sorry I meant 15:10")).toMatch(/Added: .*Kyoto Railway Museum/);
    expect(await ana.tell("what did that cost us?")).toContain("Total: ");
  });

  it("“the other museum” brings the first one back", async () => {
    const ana = stage.traveller();
    await ana.tell("4 days in Paris from 12 April, 2 adults");
    await ana.tell("drop the Louvre");
    await ana.tell("no, the other museum");
    expect(stage.asked().exclude).toMatchObject([{ name: "Musée d'Orsay" }]);
  });
});
