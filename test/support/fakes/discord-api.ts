import {
  checkChoices,
  checkCommands,
  checkMessage,
  checkModal,
  checkRequest,
  demand,
  pingsOf,
  readMarkdown,
  refusal,
} from "./discord-rules.ts";

const EPHEMERAL = 64;
const LOADING = 128;
const ACK_MS = 3000;
const TOKEN_MS = 15 * 60_000;
const NONCE_MS = 3 * 60_000;

const ok = (json?) => ({ status: json === undefined ? 204 : 200, json });

/** Discord's REST routes, over the state in `world`. */
export function createRoutes(world) {
  const { board, channels, interactions, messages, people } = world;
  const nonces = new Map();

  function save(message, body, uploads) {
    checkRequest(body, uploads);
    const added = [...uploads.values()].map(world.keep);
    for (const { id } of body.attachments ?? []) demand(uploads.has(`files[${id}]`), `no upload for attachment ${id}`);
    const { content = message.content, embeds = message.embeds, components = message.components } = body;
    const next = { content, embeds, components, files: [...(body.attachments ? [] : message.files), ...added] };
    checkMessage(next);
    const isNew = !messages.has(message.id) || message.flags & LOADING;
    Object.assign(message, next, { flags: message.flags & ~LOADING });
    return show(message, isNew ? pingsOf(content, body.allowed_mentions) : []);
  }

  function show(message, pings = []) {
    messages.set(message.id, message);
    const links = [];
    const written = [message.content, ...message.embeds.flatMap(({ title, description }) => [title, description])];
    board.show({
      id: message.id,
      chat: message.channel_id,
      text: written
        .filter(Boolean)
        .map((markdown) => readMarkdown(markdown, (id) => people.get(id)?.name ?? id, links))
        .join("\n"),
      links,
      buttons: message.components.flatMap((row) =>
        row.components.map(({ label, url, custom_id }) => ({ label, url, data: custom_id })),
      ),
      files: message.files,
      image: message.embeds[0]?.image?.url.replace("attachment://", ""),
      pings: pings.map((id) => `discord:${id}`),
      onlyFor: message.onlyFor,
      kind: message.flags & LOADING ? "thinking" : message.echoes ? "echo" : "answer",
    });
    return world.wire(message);
  }

  const blank = (channel: string, extra = {}) => ({
    id: world.snowflake(),
    channel_id: channel,
    content: "",
    embeds: [],
    components: [],
    files: [],
    flags: 0,
    ...extra,
  });

  const answerTo = ({ channel, person }, flags = 0) =>
    blank(channel, { flags, viaInteraction: true, onlyFor: flags & EPHEMERAL ? `discord:${person.id}` : undefined });

  function openChannel(id: string) {
    const channel = channels.get(id);
    if (!channel) throw refusal(404, 10003, "Unknown Channel");
    if (channel.shut)
      throw channel.guild
        ? refusal(403, 50001, "Missing Access")
        : refusal(403, 50007, "Cannot send messages to this user");
    return channel;
  }

  function inChannel({ channel_id, message_id }) {
    openChannel(channel_id);
    const message = messages.get(message_id);
    if (message?.channel_id !== channel_id || message.onlyFor) throw refusal(404, 10008, "Unknown Message");
    return message;
  }

  function liveInteraction(token: string) {
    const interaction = interactions.get(token);
    if (!interaction?.response) throw refusal(404, 10015, "Unknown Webhook");
    if (world.now() - interaction.at > TOKEN_MS) throw refusal(401, 50027, "Invalid Webhook Token");
    return interaction;
  }

  function viaToken({ webhook_token, message_id = "@original" }) {
    const { original, followUps } = liveInteraction(webhook_token);
    const id = message_id === "@original" ? original : message_id;
    if (!messages.has(id) || !(id === original || followUps.includes(id))) throw refusal(404, 10008, "Unknown Message");
    return messages.get(id);
  }

  function remove({ id, channel_id }) {
    messages.delete(id);
    board.remove(channel_id, id);
    return ok();
  }

  function createMessage({ channel_id }, body, uploads) {
    openChannel(channel_id);
    const earlier = body.enforce_nonce && nonces.get(body.nonce);
    if (earlier && world.now() - earlier.at < NONCE_MS) return ok(earlier.sent);
    const sent = save(blank(channel_id), body, uploads);
    if (body.nonce) nonces.set(body.nonce, { at: world.now(), sent });
    return ok(sent);
  }

  function callback({ interaction_token }, { type, data = {} }, uploads) {
    const interaction = interactions.get(interaction_token);
    if (interaction?.response) throw refusal(400, 40060, "Interaction has already been acknowledged.");
    if (!interaction || world.now() - interaction.at > ACK_MS) throw refusal(404, 10062, "Unknown interaction");
    const allowed = { 2: [4, 5, 9], 3: [4, 5, 6, 9], 4: [8], 5: [4, 5, 6] }[interaction.type];
    demand(allowed.includes(type), `response ${type} to an interaction of type ${interaction.type}`);
    if (type === 4)
      interaction.original = save({ ...answerTo(interaction, data.flags), echoes: true }, data, uploads).id;
    if (type === 5) {
      demand(
        Object.keys(data).every((key) => key === "flags") && !(data.flags & ~EPHEMERAL),
        "a deferral takes only flag 64",
      );
      interaction.original = show(answerTo(interaction, data.flags | LOADING)).id;
    }
    if (type === 6) interaction.original = interaction.pressed;
    if (type === 8) checkChoices(data.choices);
    if (type === 9) checkModal(data);
    interaction.response = { type, data, ms: performance.now() - interaction.began };
    interaction.acknowledged(interaction.response);
    return ok();
  }

  function followUp({ webhook_token }, body, uploads) {
    const interaction = liveInteraction(webhook_token);
    demand(!body.nonce, "a follow-up takes no nonce");
    // It takes over a placeholder, and with it that placeholder's audience.
    const first = messages.get(interaction.original);
    const sent = save(first?.flags & LOADING ? first : answerTo(interaction, body.flags), body, uploads);
    interaction.followUps.push(sent.id);
    return ok(sent);
  }

  function openDm(_, { recipient_id }) {
    if (!people.has(recipient_id)) throw refusal(404, 10013, "Unknown User");
    return ok({ id: people.get(recipient_id).dm, type: 1 });
  }

  function register(_, commands) {
    checkCommands(commands);
    world.commands = commands;
    return ok(commands);
  }

  const guildOf = ({ guild_id }) => world.guilds().find(({ id }) => id === guild_id);
  const sessionLimit = { total: 1000, remaining: 1000, reset_after: 0, max_concurrency: 16 };
  const webhook = "/webhooks/{webhook_id}/{webhook_token}";
  const edit = (find) => (names, body, uploads) => ok(save(find(names), body, uploads));

  return [
    ["POST /channels/{channel_id}/messages", "send", createMessage],
    ["PATCH /channels/{channel_id}/messages/{message_id}", "edit", edit(inChannel)],
    ["DELETE /channels/{channel_id}/messages/{message_id}", "remove", (names) => remove(inChannel(names))],
    ["POST /interactions/{interaction_id}/{interaction_token}/callback", "ack", callback],
    [`POST ${webhook}`, "send", followUp],
    ...["@original", "{message_id}"].flatMap((which) => [
      [`GET ${webhook}/messages/${which}`, "other", (names) => ok(world.wire(viaToken(names)))],
      [`PATCH ${webhook}/messages/${which}`, "edit", edit(viaToken)],
      [`DELETE ${webhook}/messages/${which}`, "remove", (names) => remove(viaToken(names))],
    ]),
    ["GET /users/@me", "other", () => ok(world.bot)],
    ["POST /users/@me/channels", "other", openDm],
    ["PUT /applications/{application_id}/commands", "other", register],
    ["GET /gateway/bot", "other", () => ok({ url: world.gatewayUrl, shards: 1, session_start_limit: sessionLimit })],
    ["GET /channels/{channel_id}", "other", ({ channel_id: id }) => ok({ id, guild_id: openChannel(id).guild?.id })],
    ["GET /guilds/{guild_id}", "other", (names) => ok(guildOf(names))],
    [
      "GET /guilds/{guild_id}/members/{user_id}",
      "other",
      (names) => ok({ roles: world.rolesOf(names.guild_id, names.user_id) }),
    ],
  ].map(([operation, kind, handle]) => ({
    operation,
    kind,
    handle,
    pattern: new RegExp(`^${operation.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`),
  }));
}
