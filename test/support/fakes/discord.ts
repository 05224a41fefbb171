import { createBoard } from "./board.ts";
import { createRoutes } from "./discord-api.ts";
import { startGateway } from "./discord-gateway.ts";
import { refusal } from "./discord-rules.ts";
import { type FakeOptions, startServer } from "./server.ts";

const TOKEN = "stand-in.discord.token-0123456789abcdefghij";
const DISCORD_EPOCH = 1_420_070_400_000;
const MANAGE_SERVER = "32";
const VOICE_MESSAGE = 1 << 13;
const ACK_PATIENCE_MS = 10_000;

const tooMany = (ms: number) => ({
  status: 429,
  json: { message: "You are being rate limited.", retry_after: ms / 1000, global: false },
  headers: { "Retry-After": String(Math.ceil(ms / 1000)), "X-RateLimit-Scope": "user" },
});

function limitsOn({ operation, kind, chat }) {
  if (operation.includes("/webhooks/")) return [];
  return [
    { key: "global", count: 50, ms: 1000 },
    { key: `${kind} ${chat}`, count: 5, ms: 5000 },
  ];
}

/** Discord's REST API and gateway on a loopback port, and the people who use it. */
export async function startDiscord(options: FakeOptions = {}) {
  let minted = 0n;
  const snowflake = () => String((BigInt(Date.now() - DISCORD_EPOCH) << 22n) + (minted++ % 4_194_304n));
  const bot = { id: snowflake(), username: "Caravan", discriminator: "0", bot: true };
  const board = createBoard();
  const [people, channels, messages, interactions, guilds] = Array.from({ length: 5 }, () => new Map());
  const admins = new Set();
  /** By signed path. */
  const files = new Map();

  function serveFile({ url, headers }) {
    if (headers.authorization) throw refusal(400, 0, "Bad Request", "the token was sent for a file");
    return files.has(url) ? { status: 200, file: files.get(url) } : { status: 404 };
  }

  function route(request, { json, fields, uploads }) {
    if (request.url.startsWith("/attachments/"))
      return { operation: "download", kind: "other", handle: () => serveFile(request) };
    const line = `${request.method} ${decodeURIComponent(request.url.replace(/^\/api\/v10|\?.*/g, ""))}`;
    const { operation = line, kind = "other", pattern, handle } = routes.find((one) => one.pattern.test(line)) ?? {};
    const names = pattern?.exec(line).groups ?? {};
    const token = names.webhook_token ?? names.interaction_token;
    const body = json ?? JSON.parse(fields.payload_json);
    return {
      operation,
      kind,
      body,
      chat: names.channel_id ?? interactions.get(token)?.channel,
      handle() {
        if (!handle) throw refusal(404, 0, "404: Not Found", "no such route");
        if (!token && request.headers.authorization !== `Bot ${TOKEN}`) throw refusal(401, 0, "401: Unauthorized");
        return handle(names, body, uploads);
      },
    };
  }

  const serverError = { status: 502, json: { message: "Bad Gateway", code: 0 } };
  const http = await startServer({ route, limitsOn, tooMany, serverError }, options);
  const world = {
    ...{ board, bot, people, channels, messages, interactions, snowflake },
    token: TOKEN,
    commands: [],
    now: http.controls.now,
    keep: http.keep,
    gatewayUrl: `ws://${http.address}`,
    guilds: () => [...guilds.values()],
    rolesOf: (guild, user) => (admins.has(`${guild} ${user}`) ? [guilds.get(guild).roles[1].id] : []),
    wire: ({ id, channel_id, content, embeds, components, flags }) => ({
      ...{ id, channel_id, content, embeds, components, flags },
      ...{ type: 0, author: bot, attachments: [], mentions: [], mention_roles: [] },
    }),
  };
  const routes = createRoutes(world);
  const gateway = startGateway(http.server, world.gatewayUrl, world);

  const userOf = ({ id, name }) => ({ id, username: name.toLowerCase(), global_name: name, discriminator: "0" });

  /** Resolves with the bot's first response. */
  function interact(chat: string, person, type: number, data, pressed?) {
    const { guild, type: channelType } = channels.get(chat);
    const token = `interaction-token-${snowflake()}`;
    const roles = guild ? world.rolesOf(guild.id, person.id) : [];
    const member = { user: userOf(person), roles, permissions: roles.length ? MANAGE_SERVER : "0" };
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("The application did not respond")), ACK_PATIENCE_MS).unref();
      const id = snowflake();
      const acknowledged = (response) => resolve({ ...response, id }, clearTimeout(timer));
      const times = { at: world.now(), began: performance.now() };
      interactions.set(token, {
        type,
        channel: chat,
        person,
        pressed: pressed?.id,
        followUps: [],
        acknowledged,
        ...times,
      });
      const payload = {
        ...{ id, application_id: bot.id, token, type, data, version: 1, locale: person.locale },
        ...{ channel: { id: chat, type: channelType }, channel_id: chat, message: pressed },
        ...{ app_permissions: "0", entitlements: [], authorizing_integration_owners: {}, context: guild ? 0 : 1 },
        ...(guild ? { guild_id: guild.id, member } : { user: userOf(person) }),
      };
      gateway.dispatch("INTERACTION_CREATE", payload, guild?.id);
    });
  }

  /** A client offers only what is registered for that place. */
  function commandData(chat: string, name: string, values, focused?: string) {
    const command = world.commands.find(
      (one) => one.name === name && one.contexts.includes(channels.get(chat).guild ? 0 : 1),
    );
    if (!command) throw new Error(`Discord offers no /${name} here`);
    const options = Object.entries(values(command)).map(([option, value]) => {
      const spec = command.options?.find((one) => one.name === option);
      if (!spec || (option === focused && !spec.autocomplete))
        throw new Error(`/${name} takes no such option: ${option}`);
      return {
        name: option,
        type: spec.type,
        value: spec.type === 4 ? Number(value) : value,
        focused: option === focused || undefined,
      };
    });
    return { id: snowflake(), type: 1, name, options };
  }

  const pressedMessage = ({ id, chat, onlyFor }) =>
    world.wire(
      messages.get(id) ?? { id, channel_id: chat, content: "", embeds: [], components: [], flags: onlyFor ? 64 : 0 },
    );

  async function say(chat: string, person, text: string, how = {}) {
    const { addressed = true, replyTo, edited = false, attachments = [], flags = 0 } = how;
    const { guild, type } = channels.get(chat);
    const pinged = Boolean(guild) && addressed;
    // Without the privileged intent, only a mention or a reply to an ordinary message of the bot can be read.
    const readable = !guild || (pinged && !messages.get(replyTo?.id)?.viaInteraction);
    const message = {
      ...{ id: snowflake(), channel_id: chat, channel_type: type, guild_id: guild?.id, author: userOf(person) },
      ...{ type: replyTo ? 19 : 0, mentions: pinged ? [bot] : [], mention_roles: [], embeds: [], flags },
      content: !readable ? "" : pinged && !replyTo ? `<@${bot.id}> ${text}` : text,
      attachments: readable ? attachments : [],
    };
    gateway.dispatch(edited ? "MESSAGE_UPDATE" : "MESSAGE_CREATE", message, guild?.id);
  }

  return Object.assign(http.controls, {
    platform: "discord" as const,
    settings: { DISCORD_TOKEN: TOKEN, DISCORD_API_BASE: `http://${http.address}/api` },
    board,
    gateway,
    heard: gateway.heard,
    commands: () => world.commands,
    addPerson(name: string, locale = "en-US") {
      const person = { id: snowflake(), name, locale: locale === "zh" ? "zh-CN" : locale, dm: snowflake() };
      people.set(person.id, person);
      channels.set(person.dm, { type: 1 });
      return person;
    },
    /** A server with one channel. The bot is told of it by `addBot`, or at its next start. */
    addGroup(adminList = []) {
      const [id, chat] = [snowflake(), snowflake()];
      const roles = [
        { id, name: "@everyone", permissions: "0" },
        { id: snowflake(), name: "Admins", permissions: MANAGE_SERVER },
      ];
      const guild = { id, name: "Friends", owner_id: snowflake(), roles, members: [], system_channel_id: chat };
      Object.assign(guild, { unavailable: false, channels: [{ id: chat, type: 0, name: "general" }] });
      guilds.set(id, guild);
      channels.set(chat, { type: 0, guild });
      for (const person of adminList) admins.add(`${id} ${person.id}`);
      return chat;
    },
    addThread(parent: string) {
      const chat = snowflake();
      channels.set(chat, { type: 11, guild: channels.get(parent).guild });
      return chat;
    },
    async addBot(chat: string) {
      const { guild } = channels.get(chat);
      const { unavailable: _, ...joined } = guild;
      gateway.dispatch("GUILD_CREATE", { ...joined, joined_at: new Date().toISOString() }, guild.id);
    },
    /** Blocks the bot in a DM, or takes a channel away from it. */
    shutOut(chat: string) {
      channels.get(chat).shut = true;
    },
    deleteMessage({ id, chat }) {
      messages.delete(id);
      board.remove(chat, id);
    },
    say,
    async sendFile(chat: string, person, { bytes, statedBytes, mediaType, isVoice, name }, text, how) {
      const [id, filename] = [snowflake(), isVoice ? "voice-message.ogg" : name];
      const path = `/attachments/${chat}/${id}/${encodeURIComponent(filename)}?ex=1&is=2&hm=${snowflake()}`;
      files.set(path, bytes);
      const attachment = {
        id,
        filename,
        size: statedBytes,
        content_type: mediaType,
        url: `http://${http.address}${path}`,
      };
      await say(chat, person, text, { ...how, attachments: [attachment], flags: isVoice ? VOICE_MESSAGE : 0 });
    },
    async command(chat: string, person, name: string, text = "", typed = {}) {
      const values = ({ options }) => ({ ...(text && { [options?.[0]?.name ?? "(it has none)"]: text }), ...typed });
      return interact(chat, person, 2, commandData(chat, name, values));
    },
    async suggest(chat: string, person, name: string, option: string, typed: string) {
      const data = commandData(chat, name, () => ({ [option]: typed }), option);
      return (await interact(chat, person, 4, data)).data.choices;
    },
    /** With `values`, fills in and submits the form that the press opens. */
    async press(person, shown, data: string, values?) {
      const message = pressedMessage(shown);
      const response = await interact(shown.chat, person, 3, { custom_id: data, component_type: 2 }, message);
      if (response.type !== 9) return { ms: response.ms, id: response.id };
      const form = Object.fromEntries(response.data.components.map((one) => [one.component.custom_id, one.label]));
      if (!values) return { form };
      const unknown = Object.keys(values).find((name) => !(name in form));
      if (unknown) throw new Error(`The form has no field ${unknown}, only ${Object.keys(form)}`);
      const components = Object.keys(form).map((name) => ({
        type: 18,
        component: { type: 4, custom_id: name, value: values[name] ?? "" },
      }));
      await interact(shown.chat, person, 5, { custom_id: response.data.custom_id, components }, message);
      return { form };
    },
    async close() {
      gateway.close();
      await http.close();
    },
  });
}
