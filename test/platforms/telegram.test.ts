import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { textCard } from "../../src/chat/card.ts";
import { answering, faultOf, openRig, picture } from "./rig.ts";

const WEBHOOK = { TELEGRAM_WEBHOOK: "1", PUBLIC_URL: "https://caravan.example" };
const eventually = (read) => expect.poll(read, { timeout: 10_000, interval: 5 });

let rig;
afterEach(() => rig.close());

function failOnce() {
  rig.host.outcome = async () => {
    rig.host.outcome = async () => "accepted";
    throw new Error("no Redis");
  };
}

describe("starting", () => {
  it("sets menus in both languages, with group commands only in groups", async () => {
    rig = await openRig("telegram");
    const { menus } = rig.fake;
    expect(menus["default zh"][0]).toEqual({ command: "plan", description: "规划行程" });
    expect(menus.default.map(({ command }) => command)).toEqual(["plan", "start", "secret"]);
    expect(menus.all_group_chats.at(-1)).toEqual({ command: "vote", description: "Vote" });
    expect(rig.host.announced.join()).toContain("https://t.me/CaravanTripBot?startgroup");
  });

  it.each([
    [{ TELEGRAM_BOT_TOKEN: "1:wrong-token" }, /BotFather/],
    [{ TELEGRAM_WEBHOOK: "1" }, /needs PUBLIC_URL/],
    [{ ...WEBHOOK, PUBLIC_URL: "http://caravan.example" }, /must be HTTPS/],
  ])("names the fix for %o", async (settings, fix) => {
    rig = await openRig("telegram", { settings, started: false });
    await expect(rig.adapter.start(rig.host)).rejects.toThrow(fix);
    rig.fake.mistakes.length = 0;
  });
});

describe("polling", () => {
  beforeEach(async () => {
    rig = await openRig("telegram");
  });

  it("confirms nothing that was not stored, and keeps the order", async () => {
    failOnce();
    const ana = rig.dm();
    await Promise.all([ana.say("one"), ana.say("two")]);
    await rig.fake.heard();
    expect(rig.host.events.map(({ text }) => text)).toEqual(["one", "two"]);
  });

  it("polls only while elected", async () => {
    rig.adapter.poll(false);
    await rig.dm().say("hello");
    await rig.messenger.privateLink("a-round-trip");
    expect(rig.host.events).toEqual([]);
    rig.adapter.poll(true);
    expect(await rig.host.next()).toMatchObject({ text: "hello" });
  });

  it("clears a webhook that someone set meanwhile", async () => {
    rig.fake.updates.setWebhook({ url: "https://elsewhere.example" });
    await rig.dm().say("hello");
    expect(await rig.host.next()).toMatchObject({ text: "hello" });
  });

  it("skips an update that it cannot read", async () => {
    rig.fake.updates.push({ message: { chat: "?" } });
    await rig.dm().say("hello");
    expect(await rig.host.next()).toMatchObject({ text: "hello" });
  });
});

describe("the webhook", () => {
  beforeEach(async () => {
    rig = await openRig("telegram", { settings: WEBHOOK });
    rig.fake.updates.forward = rig.adapter.webhook;
  });

  it("has an update sent again until it is stored, and never polls", async () => {
    failOnce();
    await rig.dm().say("hello");
    expect(await rig.host.next()).toMatchObject({ text: "hello" });
    expect(rig.fake.updates.webhook.url).toBe("https://caravan.example/telegram/webhook");
    expect(rig.fake.calls.map(({ operation }) => operation)).not.toContain("getUpdates");
  });

  it("refuses a wrong secret and a body that is not JSON", async () => {
    const { url, secret_token: secret } = rig.fake.updates.webhook;
    const status = async (token, body) =>
      (
        await rig.adapter.webhook(
          new Request(url, { method: "POST", body, headers: { "x-telegram-bot-api-secret-token": token } }),
        )
      ).status;
    expect([await status("", "{}"), await status("é".repeat(64), "{}"), await status(secret, "{")]).toEqual([
      401, 401, 400,
    ]);
  });
});

describe("in a group", () => {
  let group;
  let ana;
  let event;
  const withButton = (action) => ({ ...textCard("A card"), buttons: [[{ label: "Go", action }]] });

  beforeEach(async () => {
    rig = await openRig("telegram");
    group = rig.group({ admins: ["Ana"] });
    ana = group.as("Ana");
    await ana.command("plan", "Rome");
    event = await rig.host.next();
  });

  it("takes only what is addressed to it, even with privacy mode off", async () => {
    rig.fake.privacyMode = false;
    for (const text of ["lunch?", "/plan@OtherBot Paris", "/roll", "ask @CaravanTripBot2"])
      await ana.say(text, { addressed: false });
    await group.thread().as("Bo").say("chatter in a topic", { addressed: false });
    await ana.say("/plan Oslo", { edited: true });
    await ana.say("@caravantripbot weather?", { addressed: false });
    expect(await rig.host.next()).toMatchObject({ type: "message", text: "weather?" });
  });

  it("opens the reply box for the asker alone, or says to reply where it cannot", async () => {
    await rig.send(answering(event), { ...textCard("Where to?"), expectsReply: true });
    expect(rig.fake.calls.findLast(({ kind }) => kind === "send").body.reply_markup).toEqual({
      force_reply: true,
      selective: true,
    });
    await rig.send(answering(event), { ...withButton("day"), title: "你想去哪里玩？", expectsReply: true });
    await ana.say("京都", { replyTo: await group.waitFor("回复这条消息", { button: "Go" }) });
    expect(await rig.host.next()).toMatchObject({ text: "京都" });
  });

  it("passes on a location", async () => {
    await rig.dm().sendLocation({ lat: 35, lon: 135.7, name: "Kyoto Station" });
    expect(await rig.host.next()).toMatchObject({ text: "", location: { lat: 35, lon: 135.7, name: "Kyoto Station" } });
  });

  it("reports joining, leaving and being removed", async () => {
    await group.addBot();
    group.leave("Bo");
    rig.fake.shutOut(group.room.chat, ana.person);
    await rig.fake.heard();
    const changes = rig.host.events.slice(1).map(({ change, user }) => `${change} ${user.name}`);
    expect(changes).toEqual(["bot-added Ana", "member-left Bo", "bot-removed Ana"]);
  });

  it("marks an anonymous admin, whose private answers never reach the group", async () => {
    await ana.say("/secret@CaravanTripBot", { anonymous: true });
    const asked = await rig.host.next();
    expect(asked.user).toMatchObject({ anonymous: true, isAdmin: true });
    await rig.send(answering(asked, asked.user.id), textCard("budget 500"));
    expect(group.seen()).toMatchObject([{ text: expect.not.stringContaining("500") }]);
  });

  it("answers privately by DM, and says so on the button", async () => {
    await rig.dm().command("start");
    await rig.host.next();
    await rig.send(answering(event), withButton("peek"));
    expect(await ana.press("Go")).toMatchObject({ toast: "I'll answer in our private chat." });
    const press = await rig.host.next();
    expect(await faultOf(rig.messenger.edit(answering(press, ana.userId), press.message, textCard("x")))).toEqual({
      kind: "missing",
    });
    await rig.send(answering(press, ana.userId), textCard("budget 500"));
    expect([rig.dm().seen().length, group.seen().length]).toEqual([1, 1]);
  });

  it("gives one link, and never the content, to a user who has not started it", async () => {
    const to = answering(event, ana.userId);
    const [message] = await rig.send(to, textCard("budget 500\n".repeat(900)));
    expect(await faultOf(rig.messenger.edit(to, message, textCard("budget 600")))).toEqual({ kind: "missing" });
    await rig.messenger.remove(to, message);
    expect(group.seen()).toMatchObject([{ text: expect.not.stringContaining("budget"), pings: [ana.userId] }]);
    await ana.follow();
    expect(await rig.host.next()).toMatchObject({ name: "start", conversation: { isGroup: false } });
  });

  it("does not point at a member who has blocked it", async () => {
    const bo = rig.dm("Bo");
    rig.fake.shutOut(bo.person.dm);
    await rig.send(answering(event, bo.userId), textCard("Your limit cannot be met"));
    expect(group.seen()).toEqual([]);
  });

  it("carries a private link's payload into the DM", async () => {
    const url = await rig.messenger.privateLink("limits-abc");
    await rig.send(answering(event), { ...textCard("Tell me"), buttons: [[{ label: "Privately", url }]] });
    await ana.follow("Privately");
    expect(await rig.host.next()).toMatchObject({ name: "start", text: "limits-abc" });
  });

  it("reports an upgrade as one event, and its old messages as gone", async () => {
    const [message] = await rig.send(answering(event), textCard("Trip"));
    group.upgrade();
    const [first, second] = [await rig.host.next(), await rig.host.next()];
    expect(first).toMatchObject({
      type: "moved",
      id: second.id,
      conversation: event.conversation,
      to: group.conversationId,
    });
    expect(await faultOf(rig.send(answering(event), textCard("x")))).toEqual({
      kind: "moved",
      to: group.conversationId,
    });
    const moved = { conversation: { id: first.to, isGroup: true } };
    expect(await faultOf(rig.messenger.edit(moved, message, textCard("x")))).toEqual({ kind: "missing" });
  });

  it("adds an image to a short card in place, and under a long one", async () => {
    const to = answering(event);
    const [message] = await rig.send(to, withButton("day"));
    const [short, ...none] = rig.messenger.split({ ...withButton("day"), image: picture });
    const photo = await rig.messenger.edit(to, message, short);
    expect([none, group.messages()]).toMatchObject([
      [],
      [{ text: "A card", image: "map.png", buttons: [{ label: "Go" }] }],
    ]);

    const long = { ...withButton("day"), ...textCard("寺".repeat(1100)) };
    const [text, image] = rig.messenger.split({ ...long, image: picture });
    expect([text, image.image]).toEqual([...rig.messenger.split(long), picture]);
    await rig.messenger.edit(to, photo, text);
    expect(group.messages()).toMatchObject([{ text: "寺".repeat(1100), files: [], buttons: [{ label: "Go" }] }]);
  });

  it("pings only by a mention span, and keeps every style of a card with hundreds", async () => {
    const links = Array.from({ length: 250 }, (_, n) => ({ text: `${n}`, url: `https://a.example/${n}` }));
    await rig.send(
      answering(event),
      textCard(["@someone ", { bold: "@another" }, { text: "Ana", mention: ana.userId }], links),
    );
    expect(group.seen().flatMap(({ pings }) => pings)).toEqual([ana.userId]);
    expect(group.seen().flatMap(({ links }) => links)).toEqual(links);
  });

  it("refuses a flood with one notice, and a press with a toast", async () => {
    await rig.send(answering(event), withButton("day"));
    rig.host.outcome = async () => "busy";
    for (const text of ["a", "b", "c"]) await ana.say(text);
    expect((await ana.press("Go")).toast).toMatch(/try again in a minute/);
    await eventually(() => group.seen().length).toBe(2);
  });

  it("knows admins", async () => {
    const answers = [ana, group.as("Bo")].map(({ userId }) => rig.messenger.isAdmin(event.conversation, userId));
    expect(await Promise.all(answers)).toEqual([true, false]);
  });

  it.each([
    [
      { fault: 429, retryAfterSeconds: 13_938 },
      { kind: "wait", ms: 13_938_000 },
    ],
    [{ fault: 500 }, { kind: "passing" }],
    [{ fault: "drop" }, { kind: "unsure" }],
  ])("reports %o as %o, without its token", async (injected, fault) => {
    rig.fake.inject({ on: "send", ...injected });
    const error = await rig.send(answering(event), textCard("x")).catch((thrown) => thrown);
    expect(error.fault).toEqual(fault);
    expect(error.stack + error.cause).not.toContain(rig.config.TELEGRAM_BOT_TOKEN);
  });
});
