import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { textCard } from "../../src/chat/card.ts";
import { answering, faultOf, openRig, picture } from "./rig.ts";

const MINUTE = 60_000;
const withButton = (label, action) => ({ ...textCard("A card"), buttons: [[{ label, action }]] });

let rig;
afterEach(() => rig.close());

describe("starting", () => {
  it("registers localised commands, asks for no privileged intent and prints the invite link", async () => {
    rig = await openRig("discord");
    const [plan, , , vote] = rig.fake.commands();
    expect(plan).toMatchObject({
      description_localizations: { "zh-CN": "规划行程" },
      contexts: [0, 1],
      options: [{ name: "request", type: 3 }, { name: "city", autocomplete: true }, { type: 4 }],
    });
    expect(vote.contexts).toEqual([0]);
    expect(rig.fake.gateway.identified).toMatchObject([{ intents: 1 | 512 | 4096 }]);
    expect(rig.host.announced.join()).toMatch(/oauth2\/authorize\?client_id=\d+&scope=bot\+applications.commands/);
  });

  it.each([
    [{ DISCORD_TOKEN: "wrong-token" }, /Developer Portal/],
    [{ DISCORD_SHARDS: "1" }, /needs DISCORD_SHARD_COUNT/],
    [{ DISCORD_SHARDS: "0,two", DISCORD_SHARD_COUNT: "2" }, /from 0 to 1/],
  ])("names the fix for %o", async (settings, fix) => {
    rig = await openRig("discord", { settings, started: false });
    await expect(rig.adapter.start(rig.host)).rejects.toThrow(fix);
    expect(rig.adapter.trouble()).toBeDefined();
  });

  it("runs the shards it is given, and leaves registering to shard 0", async () => {
    rig = await openRig("discord", { settings: { DISCORD_SHARDS: "1,3", DISCORD_SHARD_COUNT: "4" } });
    expect(rig.fake.gateway.identified.map(({ shard }) => shard).sort()).toEqual([
      [1, 4],
      [3, 4],
    ]);
    expect(rig.fake.commands()).toEqual([]);
  });
});

describe("in a server", () => {
  let group;
  let ana;
  const standing = () => rig.fake.board.live(group.room.chat).map(({ kind, text }) => `${kind}: ${text}`);
  async function asked(name, text = "") {
    await ana.command(name, text);
    return rig.host.next();
  }

  beforeEach(async () => {
    rig = await openRig("discord");
    group = rig.group({ admins: ["Ana"] });
    ana = group.as("Ana");
  });

  it("hears mentions and replies, but not chatter or edits", async () => {
    await ana.say("lunch?", { addressed: false });
    await ana.say("an edit", { edited: true });
    await ana.say("3 days in Rome");
    const mention = await rig.host.next();
    expect(mention).toMatchObject({ text: "3 days in Rome", conversation: { isGroup: true }, user: { name: "Ana" } });
    await rig.send(answering(mention), { ...textCard("When?"), expectsReply: true });
    await ana.say("in May", { replyTo: await group.waitFor(/When\?\s+To type your answer, reply/) });
    expect(await rig.host.next()).toMatchObject({ text: "in May" });
  });

  it("takes a pasted command as that command", async () => {
    await ana.say("/Plan Rome\nin May");
    expect(await rig.host.next()).toMatchObject({ type: "command", name: "plan", text: "Rome\nin May" });
  });

  it("passes on typed options, and suggests at most 25 cities", async () => {
    await ana.command("plan", "art", { city: "Paris", days: "3" });
    const { text, options } = await rig.host.next();
    expect({ text, options }).toEqual({ text: "art", options: { request: "art", city: "Paris", days: "3" } });
    const choices = await rig.fake.suggest(group.room.chat, ana.person, "plan", "city", "Ky");
    expect(choices).toHaveLength(25);
    expect(choices[0]).toEqual({ name: "Ky en-US", value: "Ky0" });
  });

  it("greets a new server in its system channel", async () => {
    await group.addBot();
    expect(await rig.host.next()).toMatchObject({ change: "bot-added", conversation: { id: group.conversationId } });
  });

  it("answers in the thread that asked", async () => {
    const thread = group.thread();
    await thread.as("Bo").say("hello");
    await rig.send(answering(await rig.host.next()), textCard("Hello"));
    expect([thread.seen().length, group.seen().length]).toEqual([1, 0]);
  });

  it("quotes what was typed, and leaves no placeholder behind an answer or a dismissal", async () => {
    await rig.send(answering(await asked("plan", "Rome *now*")), textCard("Rome"));
    await rig.send(answering(await asked("start")), textCard("Welcome"));
    await rig.messenger.dismiss(answering(await asked("start")));
    expect(standing()).toEqual(["echo: Rome *now*", "answer: Rome", "answer: Welcome"]);
  });

  it.each([
    ["secret", ""],
    ["start", ""],
    ["plan", "Rome"],
  ])("keeps private answers to /%s private", async (name, text) => {
    const event = await asked(name, text);
    for (const line of ["first", "second"]) await rig.send(answering(event, ana.userId), textCard(line));
    await rig.send(answering(event), textCard("for all"));
    expect(ana.messages().map((one) => [one.text, one.onlyFor])).toEqual([
      ["first", ana.userId],
      ["second", ana.userId],
      ["for all", undefined],
    ]);
  });

  it("sends a private answer once when its reply is lost", async () => {
    const to = answering(await asked("secret"), ana.userId);
    rig.fake.inject({ on: "edit", fault: "drop" });
    expect(await faultOf(rig.messenger.send(to, textCard("once"), "key"))).toEqual({ kind: "passing" });
    await rig.messenger.send(to, textCard("once"), "key");
    expect(standing()).toEqual(["answer: once"]);
  });

  it("goes by DM for another user or a dead token, and never to the channel", async () => {
    const event = await asked("secret");
    const bo = rig.dm("Bo");
    await rig.send(answering(event, bo.userId), textCard("for Bo"));
    rig.fake.advance(16 * MINUTE);
    await rig.send(answering(event, ana.userId), textCard("for Ana"));
    expect([bo, rig.dm("Ana")].map((one) => one.seen().map(({ text }) => text))).toEqual([["for Bo"], ["for Ana"]]);
    rig.fake.shutOut(bo.person.dm);
    expect(await faultOf(rig.send(answering(event, bo.userId), textCard("again")))).toEqual({ kind: "unreachable" });
    expect(group.seen()).toEqual([]);
  });

  it("never puts a private card in place of a public one", async () => {
    const event = await asked("start");
    const [message] = await rig.send(answering(event), textCard("public"));
    expect(await faultOf(rig.messenger.edit(answering(event, ana.userId), message, textCard("private")))).toEqual({
      kind: "missing",
    });
  });

  it("changes a private message from its own button", async () => {
    await rig.send(answering(await asked("secret"), ana.userId), withButton("More", "peek"));
    await ana.press("More");
    const press = await rig.host.next();
    await rig.messenger.edit(answering(press, ana.userId), press.message, textCard("Page 2"));
    expect(ana.messages()).toMatchObject([{ text: "Page 2", onlyFor: ana.userId }]);
  });

  it("opens a form in the user's language, and stores only its submission", async () => {
    await rig.send(answering(await asked("start")), withButton("Limits", "limit"));
    const li = group.as("Li", { locale: "zh" });
    expect(await li.press("Limits")).toEqual({ form: { budget: "预算" } });
    await li.fill("Limits", { budget: "500" });
    expect(await rig.host.next()).toMatchObject({
      action: "limit",
      values: { budget: "500" },
      user: { id: li.userId },
    });
    expect(rig.host.events).toHaveLength(2);
  });

  it.each([
    ["busy", /try again in a minute/],
    ["not-allowed", /private/],
    ["failed", /couldn't save/],
  ])("tells the user alone when a command is %s", async (outcome, notice) => {
    rig.host.outcome = async () => (outcome === "failed" ? Promise.reject(new Error("no Redis")) : outcome);
    await ana.command("start");
    expect(await ana.waitFor(notice)).toMatchObject({ onlyFor: ana.userId });
  });

  it("stores a command whose acknowledgement was taken though its reply was lost", async () => {
    rig.fake.inject({ on: "ack", fault: "drop" });
    expect(await asked("start")).toMatchObject({ name: "start" });
  });

  it("answers through the interaction where it may not post", async () => {
    rig.fake.shutOut(group.room.chat);
    await rig.send(answering(await asked("plan", "Rome")), textCard("Here all the same"));
    expect(group.seen()).toMatchObject([{ text: "Here all the same" }]);
  });

  it("adds an image by edit, replaces it, and takes it away, days later", async () => {
    const to = answering(await asked("start"));
    const [message] = await rig.send(to, textCard("Trip"));
    rig.fake.advance(3000 * MINUTE);
    for (const image of [picture, picture, undefined]) {
      await rig.messenger.edit(to, message, { ...textCard("Trip"), image });
      expect(group.messages()).toMatchObject([
        { text: "Trip", image: image?.name, files: image ? [{ name: "map.png" }] : [] },
      ]);
    }
    rig.fake.deleteMessage(group.messages()[0]);
    expect(await faultOf(rig.messenger.edit(to, message, textCard("Trip")))).toEqual({ kind: "missing" });
  });

  it("pings only by a mention span, also from an embed", async () => {
    const bo = group.as("Bo");
    const line = [
      `@everyone <@${ana.person.id}> `,
      { text: "Bo", mention: bo.userId },
      { text: "Cy", mention: "friend:cy" },
    ];
    const to = answering(await asked("start"));
    await rig.send(to, textCard(line));
    await rig.send(to, { ...textCard(line), title: "Nudge" });
    expect(group.seen().map(({ pings }) => pings)).toEqual([[bo.userId], [bo.userId]]);
  });

  it("keeps links whole, moves those too long for a button into the text, and allows equal buttons", async () => {
    const long = `https://maps.example/dir/${"a_b/".repeat(200)}`;
    const same = { label: "Same", action: "day" };
    const buttons = [[{ label: "Route", url: long }, { label: "Page", url: "http://localhost:4747/t" }, same, same]];
    await rig.send(answering(await asked("start")), { ...textCard("See https://a.example/x_y_z."), buttons });
    const [card] = group.messages();
    expect(card.links.map(({ url }) => url)).toEqual(["https://a.example/x_y_z", long, "http://localhost:4747/t"]);
    expect(card.buttons.map(({ label }) => label)).toEqual(["Same", "Same"]);
  });

  it("knows admins, from the event or by asking", async () => {
    const { user, conversation } = await asked("start");
    expect(user.isAdmin).toBe(true);
    const answers = [ana, group.as("Bo")].map(({ userId }) => rig.messenger.isAdmin(conversation, userId));
    expect(await Promise.all(answers)).toEqual([true, false]);
  });

  it("reports a long rate limit and a server error after one attempt", async () => {
    const to = { conversation: { id: group.conversationId, isGroup: true } };
    rig.fake.inject({ on: "send", fault: 500 });
    rig.fake.inject({ on: "send", fault: 429, retryAfterSeconds: 30 });
    expect(await faultOf(rig.send(to, textCard("x")))).toEqual({ kind: "passing" });
    expect((await faultOf(rig.send(to, textCard("x")))).ms).toBeGreaterThanOrEqual(30_000);
    expect(rig.fake.calls.filter(({ kind }) => kind === "send")).toHaveLength(2);
  });
});
