import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import { textCard } from "../../src/chat/card.ts";
import { task } from "../../src/conversation/turn.ts";
import { createHarness, say, until } from "./harness.ts";

const { start } = await createHarness();
const folder = mkdtempSync(join(tmpdir(), "caravan-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

const menu = (title) => ({
  title,
  sections: [{ lines: ["one", "two", "three"] }],
  buttons: [
    [
      { label: "Tea", action: "pick", args: ["tea"] },
      { label: "Site", url: "https://trips.example" },
    ],
    [{ label: "Rice", action: "pick", args: ["rice"] }],
  ],
});
const file = { name: "../../trip.ics", mediaType: "text/calendar", base64: btoa("BEGIN") };
const cook = task({
  name: "cook",
  input: z.null(),
  output: z.undefined(),
  done: (turn) => turn.reply(menu("Menu"), "menu"),
});
const commands = {
  menu: (turn) => turn.start(cook, null, { progress: textCard("cooking") }),
  attach: (turn) => turn.update("menu", { ...menu("Menu"), files: [file] }),
  pick: (turn, { args }) => say(turn, `picked ${args}`),
  message: (turn, { text }) => say(turn, `heard ${text}`),
  hostile: (turn) =>
    turn.reply({
      ...textCard("a\x1b[2Jb\x07c\u202ed"),
      buttons: [[{ label: "e\x1b]0;title\x07f\r", action: "pick" }]],
    }),
};

async function open(isTTY = false) {
  const [input, output] = [Object.assign(new PassThrough(), { isTTY }), Object.assign(new PassThrough(), { isTTY })];
  let screen = "";
  output.on("data", (text) => (screen += text));
  const terminal = { input, output, alone: true };
  const caravan = await start({ commands, tasks: [cook], terminal, settings: { CARAVAN_DATA_DIR: folder } });
  return { ...caravan, input, screen: () => screen };
}

async function pipe(script) {
  const chat = await open();
  chat.input.end(script);
  await chat.terminalClosed;
  await chat.stop();
  return chat.screen();
}

test("piped lines each wait for their answer, and a number presses a button of the last card that had any", async () => {
  const screen = await pipe("\uFEFF/menu\r\n\r\n2\r\n1\r\n3");
  expect(screen).toMatch(
    /^cooking\n+Menu\n.*Site: https:\/\/trips.example\n.*\(1\) Tea\n\(2\) Rice\n+picked rice\n+picked tea\n+heard 3\n+$/s,
  );
});

test("an edit that only attaches a file says where it was saved, inside the data folder", async () => {
  const screen = await pipe("/menu\n/attach\n1\n");
  const [, path] = screen.match(/Saved: (.*)/);
  expect(path.startsWith(join(folder, "files"))).toBe(true);
  expect(readFileSync(path, "utf8")).toBe("BEGIN");
  expect(screen.match(/Menu/g)).toHaveLength(1);
  expect(screen).toContain("picked tea");
});

test("control characters never reach the terminal", async () => {
  expect(await pipe("/hostile\n")).toMatch(/^a[\x20-\x7e\n]*d\n+\(1\) ef\n+$/);
});

test("what was shown is not shown again, and what came while nobody looked is", async () => {
  await pipe("first\n/quit\nnever\n");
  const away = await start({
    commands,
    wiring: ({ messengers, streams }) => Object.assign(messengers, { terminal: streams.messenger }),
  });
  await away.ask("message", { text: "meanwhile", conversation: { id: "terminal:local", isGroup: false } });
  await away.stop();
  expect(await pipe("")).toBe("heard meanwhile\n\n");
});

test("in a real terminal progress is erased when its task ends, and Ctrl-C leaves", async () => {
  const chat = await open(true);
  chat.input.write("/menu\r");
  // The last redraw moves up one row, clears from there, and writes the prompt alone.
  const lastRedraw = () => chat.screen().slice(chat.screen().lastIndexOf("\x1b[1A"));
  await until(() => expect(chat.screen().includes("Rice") && lastRedraw()).not.toMatch(/cooking|Rice/));
  expect(chat.screen()).toContain("cooking");
  chat.input.write("\x03");
  await chat.terminalClosed;
});
