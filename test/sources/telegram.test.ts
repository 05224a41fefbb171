import { expect, onTestFinished, test } from "vitest";
import { openData } from "../support/open-data.ts";
import { openStage } from "../support/stage.ts";
import { startStandIn } from "../support/stand-in.ts";
import { TARTU, TODAY } from "./world.ts";

test("on Telegram, /plan for a city outside the atlas delivers its card, with the credits", async () => {
  const standIn = await startStandIn(openData(TARTU));
  onTestFinished(standIn.stop);
  const stage = await openStage("telegram", { today: TODAY, settings: { ...standIn.settings, CARAVAN_OFFLINE: "0" } });
  onTestFinished(stage.close);
  const ana = stage.dm("Ana");
  await ana.command("plan", "2 days in Tartu from 10 March");
  const { text } = await ana.waitFor(/Tartu Cathedral/);
  expect(text).toMatch(/Wikivoyage[\s\S]*OpenStreetMap/);
  expect(standIn.violations).toEqual([]);
});
