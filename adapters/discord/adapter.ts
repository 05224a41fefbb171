import {
  type APIInteraction,
  Events,
  GatewayDispatchEvents,
  type GatewayMessageCreateDispatchData,
  type GatewayReadyDispatchData,
  type Guild,
  PermissionsBitField,
  Routes,
} from "discord.js";
import type { AdapterHost, ChatAdapter } from "../../src/chat/adapter.ts";
import { textCard } from "../../src/chat/card.ts";
import type { ChatEvent } from "../../src/chat/event.ts";
import { createInOrder } from "../../src/chat/in-order.ts";
import type { Config } from "../../src/config.ts";
import type { Log } from "../../src/log/log.ts";
import { createOnceAMinute, type Refusal, wordingForEvent } from "../notices.ts";
import { createAcknowledger } from "./acknowledge.ts";
import { slashCommand } from "./commands.ts";
import { createGateway } from "./gateway.ts";
import { neutralId } from "./ids.ts";
import { readInteraction } from "./interactions.ts";
import { readMessage } from "./messages.ts";
import { createDiscordMessenger } from "./messenger.ts";

const PERMISSIONS = new PermissionsBitField([
  "ViewChannel",
  "SendMessages",
  "SendMessagesInThreads",
  "EmbedLinks",
  "AttachFiles",
]);

const inviteLink = (application: string) =>
  `https://discord.com/oauth2/authorize?client_id=${application}&scope=bot+applications.commands&permissions=${PERMISSIONS.bitfield}`;

function joined(guild: Guild): ChatEvent | undefined {
  if (!guild.systemChannelId) return;
  return {
    type: "membership",
    change: "bot-added",
    id: neutralId(`joined-${guild.id}-${guild.joinedTimestamp}`),
    conversation: { id: neutralId(guild.systemChannelId), isGroup: true },
    // Discord does not say who added the bot.
    user: { id: neutralId(`server-${guild.id}`), name: guild.name, locale: guild.preferredLocale, anonymous: true },
  };
}

export function createDiscordAdapter(config: Config, log: Log): ChatAdapter & { stored(): Promise<void> } {
  const messenger = createDiscordMessenger(config);
  const { acknowledge, giveWay } = createAcknowledger(config);
  const inOrder = createInOrder();
  const isFirstNotice = createOnceAMinute();
  const warn = (message: string) => (err: unknown) => log.warn({ err }, message);
  let gateway: ReturnType<typeof createGateway> | undefined;

  async function refuse(event: ChatEvent, refusal: Refusal): Promise<void> {
    const { conversation, user, replyHandle } = event;
    if (event.type === "membership") return;
    // What could not be stored is lost, so each such message is told.
    if (!replyHandle && refusal !== "failed" && !isFirstNotice(conversation.id, user.id)) return;
    const to = { conversation, replyHandle, onlyFor: replyHandle && user.id };
    await messenger.send(to, textCard(wordingForEvent(event).refusal[refusal]), `${event.id} refused`);
  }

  /** Acknowledgements overtake each other on the network, but events are stored in the order they came. */
  function store(host: AdapterHost, event: ChatEvent, acknowledged = Promise.resolve(true)): void {
    const work = async () => {
      if (!(await acknowledged)) return;
      await giveWay();
      const outcome = await host.receive(event).catch((err) => {
        log.error({ err, event: event.id }, "Could not store a Discord event");
        return "failed" as const;
      });
      if (outcome !== "accepted") await refuse(event, outcome);
    };
    inOrder.run(event.conversation.id, work).catch(warn("Could not tell a Discord user of a refusal"));
  }

  async function handleInteraction(host: AdapterHost, interaction: APIInteraction): Promise<void> {
    const received = readInteraction(interaction, host);
    if (!received) return;
    const acknowledging = acknowledge(interaction, received.response);
    const acknowledged = acknowledging.then(
      () => true,
      () => false,
    );
    if (received.event) store(host, received.event, acknowledged);
    await acknowledging;
  }

  return {
    platform: "discord",
    async start(host) {
      const opened = createGateway(config, log);
      const { client } = opened;
      const bot = { id: "", application: "", name: "" };
      client.ws.on(GatewayDispatchEvents.Ready, ({ user, application }: GatewayReadyDispatchData) => {
        Object.assign(bot, { id: user.id, application: application.id, name: user.username });
      });
      client.ws.on(GatewayDispatchEvents.InteractionCreate, (interaction: APIInteraction) => {
        handleInteraction(host, interaction).catch(warn("Could not acknowledge a Discord interaction"));
      });
      client.ws.on(GatewayDispatchEvents.MessageCreate, (message: GatewayMessageCreateDispatchData) => {
        const event = readMessage(message, bot.id, host.controls);
        if (event) store(host, event);
      });
      client.on(Events.GuildCreate, (guild) => {
        const event = joined(guild);
        if (event) store(host, event);
      });
      await opened.connect();
      gateway = opened;

      // One process does it for all. If it fails, the commands of an earlier start still work.
      if (client.ws.shards.has(0)) {
        await client.rest
          .put(Routes.applicationCommands(bot.application), { body: host.controls.commands.map(slashCommand) })
          .catch(warn("Could not register Discord's slash commands"));
      }
      host.announce(`Discord: connected as ${bot.name}. Add it to a server: ${inviteLink(bot.application)}`);
    },
    async stop() {
      await gateway?.client.destroy();
      gateway = undefined;
      await inOrder.finished();
    },
    /** Resolves once all that has been heard so far is stored or refused. */
    stored: inOrder.finished,
    trouble: () => (gateway ? gateway.trouble() : "Discord is not connected."),
  };
}
