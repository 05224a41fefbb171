import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { inRows, textCard } from "../../src/chat/card.ts";
import { answering, file, picture, sendAll } from "./rig.ts";

export const HOSTILE = "St_Mary's_ *Café* <b>&amp;</b> (1.5) [x](y) `a` ~~b~~ ||c|| \\ <@1> __d__";

export const longLines = Array.from({ length: 21 * 12 }, (_, n) => `${n}) 👨‍👩‍👧‍👦🇯🇵 清水寺と伏見稲荷大社 ${HOSTILE}`);

export const squeezed = (texts: string[]) => texts.join("").replace(/\s/g, "");

/**
 * What every way in must do. `open` gives a started `adapter` with a `recordingHost()` as `host`, its `messenger`,
 * `close()`, and `dm()`: a person who can `say`, `command`, `press` a label, and list the `messages()` now standing
 * (each with `text`, `buttons` and `files`). `can` leaves out what a way in has no means for.
 */
export function adapterContract(name: string, open, can = { edit: true, files: true }) {
  describe(`the adapter contract on ${name}`, () => {
    let rig;
    let ana;
    let greeting;
    let to;
    const texts = () => ana.messages().map(({ text }) => text);
    const show = (card) => sendAll(rig.messenger, to, card);
    const eventually = (read) => expect.poll(read, { timeout: 10_000, interval: 5 });

    beforeEach(async () => {
      rig = await open();
      ana = await rig.dm();
      await ana.say("北京玩3天 hello");
      greeting = await rig.host.next();
      to = answering(greeting);
    });
    afterEach(() => rig.close());

    it("reports no trouble once started", () => {
      expect(rig.adapter.trouble()).toBeUndefined();
    });

    it("passes on a message with ids of its own platform", () => {
      expect(greeting).toMatchObject({ type: "message", text: "北京玩3天 hello", conversation: { isGroup: false } });
      for (const id of [greeting.user.id, greeting.conversation.id])
        expect(id.split(":")[0]).toBe(rig.adapter.platform);
    });

    it("keeps order, and gives equal messages different ids", async () => {
      for (const text of ["one", "one", "two"]) await ana.say(text);
      const events = [await rig.host.next(), await rig.host.next(), await rig.host.next()];
      expect(events.map(({ text }) => text)).toEqual(["one", "one", "two"]);
      expect(new Set(events.map(({ id }) => id)).size).toBe(3);
    });

    it("passes on a command with what follows it, in the same conversation", async () => {
      await ana.command("plan", "3 days in Kyoto");
      const { conversation, user } = greeting;
      expect(await rig.host.next()).toMatchObject({
        type: "command",
        name: "plan",
        text: "3 days in Kyoto",
        conversation,
        user: { id: user.id },
      });
    });

    it("tells a user who is not let in", async () => {
      rig.host.outcome = async () => "not-allowed";
      await ana.say("hello");
      await eventually(() => texts().length).toBe(1);
    });

    it("shows text as text, in every kind of span", async () => {
      const lines = [HOSTILE, [{ bold: HOSTILE }, { italic: HOSTILE }], "# one", "> two", "- three", "1. four"];
      await show({ title: HOSTILE, sections: [{ heading: HOSTILE, lines }], footer: [HOSTILE] });
      await eventually(() => squeezed(texts())).toBe(
        squeezed([HOSTILE.repeat(5), "# one> two- three1. four", HOSTILE]),
      );
    });

    it("delivers a very long card whole", async () => {
      await show(textCard(...longLines, "👨‍👩‍👧‍👦".repeat(900)));
      await eventually(() => squeezed(texts())).toBe(squeezed([...longLines, "👨‍👩‍👧‍👦".repeat(900)]));
    });

    it("brings back the action and arguments of each of 30 buttons", async () => {
      const days = Array.from({ length: 30 }, (_, n) => ({
        label: `Day ${n + 1}`,
        action: "day",
        args: ["a|b%#1", `${n + 1}`],
      }));
      await show({ ...textCard("Your trip"), buttons: inRows(days, 4) });
      for (const { label, action, args } of days) {
        await ana.press(label);
        expect(await rig.host.next()).toMatchObject({
          type: "button",
          action,
          args,
          conversation: greeting.conversation,
        });
      }
    });

    it.runIf(can.files)("delivers an image and files", async () => {
      await show({ ...textCard("Here"), image: picture, files: [file("trip.ics"), file("trip.pdf")] });
      const names = () => ana.messages().flatMap(({ files }) => files.map(({ name }) => name));
      await eventually(names).toEqual(["map.png", "trip.ics", "trip.pdf"]);
    });

    it.runIf(can.edit)(
      "changes the pressed message, buttons and all, and takes an edit that changes nothing",
      async () => {
        await show({ title: "Before", sections: [], buttons: [[{ label: "Go", action: "day" }]] });
        await ana.press("Go");
        const press = await rig.host.next();
        const edited = await rig.messenger.edit(answering(press), press.message, textCard("After"));
        await rig.messenger.edit(to, edited, textCard("After"));
        await eventually(() => ana.messages()).toMatchObject([{ text: "After", buttons: [] }]);
      },
    );

    it.runIf(can.edit)("removes a message, also twice", async () => {
      const [message] = await show(textCard("Planning…"));
      await eventually(texts).toHaveLength(1);
      await rig.messenger.remove(to, message);
      await rig.messenger.remove(to, message);
      await eventually(texts).toEqual([]);
    });
  });
}
