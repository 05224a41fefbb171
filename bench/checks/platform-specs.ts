import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { inRows, textCard } from "../../src/chat/card.ts";
import { answering, file, openRig, picture } from "../../test/platforms/rig.ts";
import type { FakePlatform } from "../../test/support/fakes/audience.ts";
import type { Call } from "../../test/support/fakes/server.ts";

const days = Array.from({ length: 30 }, (_, n) => ({ label: `Day ${n + 1}`, action: "day", primary: n === 0 }));
const question = { ...textCard("Where to?"), expectsReply: true };
const trip = (user: string) => ({
  title: "京都 3 days",
  sections: [
    {
      heading: "Day 1",
      lines: [[{ italic: "a" }, { text: "b", url: "https://a.example" }, { text: "c", mention: user }]],
    },
  ],
  buttons: [
    [
      { label: "Limits", action: "limit" },
      { label: "Map", url: "https://a.example" },
    ],
    ...inRows(days, 5),
  ],
});

/** Has an adapter and its Messenger make every kind of request that they can. */
async function exercise(platform: FakePlatform): Promise<Call[]> {
  const rig = await openRig(platform);
  const { fake, host, messenger, send } = rig;
  const ana = rig.group().as("Ana");
  try {
    await rig.dm().command("start");
    await host.next();
    await ana.command("plan", "Kyoto");
    const asked = await host.next();
    const to = answering(asked);
    const card = trip(ana.userId);
    const [first] = await send(to, card);
    const [part] = messenger.split({ ...card, image: picture });
    await messenger.edit(to, first, part);
    await ana.fill("Limits", { budget: "500" });
    const privately = answering(await host.next(), ana.userId);
    for (const text of ["one", "two"]) {
      const [message] = await send(privately, { ...textCard(text), image: { url: "https://a.example/a.png" } });
      await messenger.remove(privately, await messenger.edit(privately, message, textCard("changed")));
    }
    await ana.press("Day 1");
    await host.next();
    await ana.command("start");
    await send(answering(await host.next()), question);
    await send(
      { ...to, replyHandle: undefined, onlyFor: ana.userId },
      { ...textCard("寺".repeat(9000)), image: picture, files: [file("a.ics")] },
    );
    await messenger.remove(to, first);
    await messenger.isAdmin(asked.conversation, ana.userId);
    if (platform === "discord") await fake.suggest(ana.room.chat, ana.person, "plan", "city", "Ky");
  } finally {
    await rig.close();
  }
  if (platform === "discord") return fake.calls;
  const hooked = await openRig(platform, {
    settings: { TELEGRAM_WEBHOOK: "1", PUBLIC_URL: "https://caravan.example" },
  });
  await hooked.close();
  return [...fake.calls, ...hooked.fake.calls];
}

function discordChecker(spec) {
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(spec, "spec");
  return ({ operation, body }: Call): string[] => {
    const [verb, path] = operation.split(" ");
    const described = spec.paths[path]?.[verb.toLowerCase()];
    if (!described) return ["no such operation"];
    if (!described.requestBody) return [];
    const pointer = ["paths", path, verb.toLowerCase(), "requestBody", "content", "application/json", "schema"];
    const escaped = pointer.map((step) => encodeURIComponent(step.replaceAll("/", "~1"))).join("/");
    const validate = ajv.getSchema(`spec#/${escaped}`);
    return validate(body) ? [] : [ajv.errorsText(validate.errors)];
  };
}

/** Telegram's file is not JSON Schema: each field lists the names of the types that it takes. */
function telegramChecker({ methods, types }) {
  const simple = {
    Integer: Number.isInteger,
    Float: Number.isFinite,
    Boolean: (value) => typeof value === "boolean",
    String: (value) => typeof value === "string",
  };

  function isA(value, type: string): boolean {
    if (type in simple) return simple[type](value);
    if (type.startsWith("Array of ")) return Array.isArray(value) && value.every((one) => isA(one, type.slice(9)));
    const { subtypes, fields } = types[type];
    return subtypes
      ? subtypes.some((one) => isA(value, one))
      : typeof value === "object" && !faults(value, fields).length;
  }

  const faults = (given, fields = []): string[] => [
    ...Object.keys(given).flatMap((name) => (fields.some((field) => field.name === name) ? [] : [`unknown ${name}`])),
    ...fields.flatMap(({ name, required, types: allowed }) => {
      const fits = name in given ? allowed.some((type) => isA(given[name], type)) : !required;
      return fits ? [] : [`${name} is not ${allowed.join(" or ")}`];
    }),
  ];

  return ({ operation, body }: Call) =>
    methods[operation] ? faults(body, methods[operation].fields) : ["no such method"];
}

export default async function (folder: string): Promise<string> {
  const read = (name: string) => JSON.parse(readFileSync(join(folder, "platform-specs", name), "utf8"));
  const platforms = [
    [
      "discord",
      discordChecker(read("discord-openapi.json")),
      { operation: "POST /channels/{channel_id}/messages", body: { nonce: "x".repeat(26) } },
    ],
    [
      "telegram",
      telegramChecker(read("telegram-bot-api.json")),
      { operation: "sendMessage", body: { chat_id: 1, text: "x", entities: [{}] } },
    ],
  ] as const;
  const figures = [];
  for (const [platform, check, wrong] of platforms) {
    if (!check(wrong).length) throw new Error(`The ${platform} checker passes a wrong request`);
    const calls = await exercise(platform);
    const faults = calls.flatMap((call) => check(call).map((fault) => `${call.operation}: ${fault}`));
    if (faults.length) throw new Error(faults.join("\n"));
    figures.push(
      `${platform} ${calls.length} requests to ${new Set(calls.map(({ operation }) => operation)).size} operations`,
    );
  }
  return `${figures.join(", ")}, all valid`;
}
