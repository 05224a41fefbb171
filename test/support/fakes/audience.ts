import type { Shown } from "./board.ts";
import { startDiscord } from "./discord.ts";
import type { FakeOptions } from "./server.ts";
import { startTelegram } from "./telegram.ts";

export const PLATFORMS = ["discord", "telegram"] as const;
export type FakePlatform = (typeof PLATFORMS)[number];

export const startFake = (platform: FakePlatform, options?: FakeOptions) =>
  platform === "discord" ? startDiscord(options) : startTelegram(options);

type Pattern = string | RegExp;
type Match = Pattern | ((message: Shown) => boolean);

const PATIENCE_MS = 25_000;

const fits = (pattern: Pattern, text: string) =>
  typeof pattern === "string" ? text.includes(pattern) : pattern.test(text);
const matcher = (match: Match) => (typeof match === "function" ? match : ({ text }: Shown) => fits(match, text));

/** Part of a label will do, but "Day 1" is not "Day 12". */
const labelled = (label: Pattern) => (button) =>
  fits(label, button.label) && !(typeof label === "string" && /^\d/.test(button.label.split(label)[1]));
const buttonOn = ({ buttons }: Shown, label: Pattern) =>
  buttons.find((button) => button.label === label) ?? buttons.find(labelled(label));

/** The people on a fake, who act and look in the same way on either platform. stage.ts shows how it is used. */
export function createAudience(fake, recentLog = () => "") {
  const { board, platform } = fake;
  const people = new Map();
  /** For each room or person, when it last acted. */
  const acted = new Map();

  function personNamed(name: string, locale?: string) {
    if (!people.has(name)) people.set(name, fake.addPerson(name, locale));
    return people.get(name);
  }

  /** What can be seen in some chats, by one person or by all. */
  function view(chats: () => string[], since: () => number, viewer?: string) {
    const visible = (read) =>
      chats()
        .flatMap(read)
        .filter(({ kind, onlyFor }) => kind === "answer" && (!onlyFor || onlyFor === viewer));
    const seen = (): Shown[] => visible(board.history).sort((a, b) => a.order - b.order);
    const transcript = () => board.transcript(...chats());

    function until<Found>(find: () => Found | undefined, what: string, timeoutMs = PATIENCE_MS): Promise<Found> {
      const failure = new Error();
      return new Promise((resolve, reject) => {
        const timer = setTimeout(() => {
          stop();
          failure.message = [`Waited in vain for ${what}.`, transcript(), ...fake.mistakes, recentLog()].join("\n");
          reject(failure);
        }, timeoutMs);
        const look = () => {
          const found = find();
          if (found) resolve(found, stop());
        };
        const stops = chats().map((chat) => board.watch(chat, look));
        const stop = () => [clearTimeout(timer), ...stops.map((unwatch) => unwatch())];
        look();
      });
    }

    return {
      seen,
      transcript,
      until,
      messages: (): Shown[] => visible(board.live),
      waitFor(match: Match = "", { button = undefined, ever = false, timeoutMs = PATIENCE_MS } = {}): Promise<Shown> {
        const from = ever ? 0 : since();
        const wanted = (one) => one.order > from && matcher(match)(one) && (!button || buttonOn(one, button));
        return until(() => seen().find(wanted), `${match}${button ? ` with the button ${button}` : ""}`, timeoutMs);
      },
    };
  }

  /** `room.chat` changes when a group becomes a supergroup. */
  function speaker(room, person) {
    const userId = `${platform}:${person.id}`;
    const chats = () => [...new Set([...room.earlier, room.chat, person.dm])];
    const sight = view(chats, () => acted.get(person) ?? 0, userId);

    function act(line: string, chat = room.chat) {
      board.note(chat, `${person.name}: ${line}`);
      acted.set(person, board.order());
      acted.set(room, board.order());
    }

    const find = (label: Pattern, on?: Shown) =>
      sight.until(() => {
        const newestFirst = on ? [on] : sight.messages().sort((a, b) => b.order - a.order);
        const message = newestFirst.find((one) => buttonOn(one, label));
        return message && { message, ...buttonOn(message, label) };
      }, `the button ${label}`);

    async function press(label: Pattern, { on = undefined, values = undefined } = {}) {
      const { message, data, label: whole } = await find(label, on);
      if (!data) throw new Error(`${whole} is a link: follow it`);
      act(`[${whole}]`, message.chat);
      return fake.press(person, message, data, values);
    }

    return {
      ...sight,
      name: person.name,
      userId,
      person,
      room,
      get conversationId() {
        return `${platform}:${room.chat}`;
      },
      async say(text: string, how = {}) {
        act(text);
        await fake.say(room.chat, person, text, how);
      },
      async command(name: string, text = "", options = {}, how = {}) {
        act(`/${name} ${text}`);
        return fake.command(room.chat, person, name, text, options, how);
      },
      async sendLocation(where) {
        act(`(a location: ${JSON.stringify(where)})`);
        await fake.sendLocation(room.chat, person, where);
      },
      /** `file` is { bytes, mediaType, name?, isVoice?, statedBytes? }, and `how` may have the `text` beside it. */
      async sendFile(file, { text = "", ...how } = {}) {
        act(`(a file: ${file.mediaType}) ${text}`);
        await fake.sendFile(room.chat, person, { statedBytes: file.bytes.length, ...file }, text, how);
      },
      press,
      fill: async (label: Pattern, values, on?: Shown) => Boolean((await press(label, { on, values })).form),
      async follow(link: Pattern = /t\.me\//) {
        const urls = () => sight.messages().flatMap(({ buttons, links }) => [...buttons, ...links]);
        const isIt = ({ url, label, text }) =>
          url?.startsWith("https://t.me/") && [url, label ?? text].some((one) => fits(link, one));
        const { url } = await sight.until(() => urls().findLast(isIt), `a private link like ${link}`);
        const payload = new URL(url).searchParams.get("start") ?? "";
        if (!/^[\w-]{0,64}$/.test(payload)) throw new Error(`Telegram would drop the payload of ${url}`);
        const inPrivate = dm(person.name);
        await inPrivate.command("start", payload);
        return inPrivate;
      },
    };
  }

  function dm(name = "Ana", { locale = undefined, topic = false } = {}) {
    const person = personNamed(name, locale);
    return speaker({ chat: topic ? fake.addThread(person.dm) : person.dm, earlier: [] }, person);
  }

  function groupAt(chat: string) {
    const room = { chat, earlier: [] };
    const as = (name: string, { locale = undefined } = {}) => speaker(room, personNamed(name, locale));
    return {
      ...view(
        () => [...room.earlier, room.chat],
        () => acted.get(room) ?? 0,
      ),
      room,
      as,
      get conversationId() {
        return `${platform}:${room.chat}`;
      },
      thread: () => groupAt(fake.addThread(room.chat)),
      addBot: (by = "Ana") => fake.addBot(room.chat, personNamed(by)),
      leave: (name: string) => fake.leave(room.chat, personNamed(name)),
      upgrade(how?) {
        room.earlier.push(room.chat);
        room.chat = fake.upgrade(room.chat, personNamed("Ana"), how);
      },
    };
  }

  return {
    dm,
    group: ({ admins = [] }: { admins?: string[] } = {}) =>
      groupAt(fake.addGroup(admins.map((name) => personNamed(name)))),
  };
}
