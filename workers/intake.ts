import { LRUCache } from "lru-cache";
import type { AdapterHost } from "../src/chat/adapter.ts";
import { ChatEvent, MAX_MESSAGE_LENGTH, type Platform, platformOf } from "../src/chat/event.ts";
import { roomOf } from "../src/store/keys.ts";
import type { WorkerContext } from "./context.ts";
import { createCrowd } from "./crowd.ts";
import { within } from "./deadline.ts";

type Verdict = Awaited<ReturnType<AdapterHost["receive"]>>;

const STORE_WITHIN_MS = 8000;
const MAX_WAITING_TASKS = 5000;
/** Enough of an oversize message to tell its language. */
const SAMPLE_LENGTH = 200;
/** The terminal is the operator's own, and the web has its access tokens. */
const OPEN_PLATFORMS: Platform[] = ["terminal", "web"];

/** An entry is `platform:id` or a bare id. A chat's entry covers its topics. */
function isListed(entries: string[], id: string): boolean {
  const forms = [id, id.slice(id.indexOf(":") + 1)];
  return entries.some((entry) => forms.some((form) => form === entry || form.startsWith(`${entry}:`)));
}

function typedIn(event: ChatEvent): string[] {
  if (event.type === "message") return [event.text];
  if (event.type === "command") return [event.text, ...Object.values(event.options)];
  return event.type === "button" ? [...event.args, ...Object.values(event.values ?? {})] : [];
}

/** The gateway's half: decides whether an event is taken, and stores it. */
export function createIntake({ config, store, metrics }: Omit<WorkerContext, "layer">): AdapterHost["receive"] {
  const crowd = createCrowd();
  const backlog = new LRUCache<Platform, number>({
    max: 8,
    ttl: 1000,
    fetchMethod: (platform) => store.queues.waiting(`tasks-${platform}`),
  });

  const isOver = async (key: string, perMinute: number) =>
    perMinute > 0 && (await store.limiter.spend(key, 1, perMinute, 60)) > 0;

  async function isBusy({ type, user, conversation }: ChatEvent, platform: Platform): Promise<boolean> {
    if (platform === "terminal" || type === "membership") return false;
    // The user first, so that what one member is refused does not use up the group's allowance.
    if (await isOver(`events-of-user:${user.id}`, config.CARAVAN_USER_LIMIT)) return true;
    if (conversation.isGroup && (await isOver(`events-in-chat:${conversation.id}`, config.CARAVAN_CHAT_LIMIT)))
      return true;
    // Buttons still pass, since one of them is Cancel.
    return type !== "button" && ((await backlog.fetch(platform)) ?? 0) >= MAX_WAITING_TASKS;
  }

  async function admit(received: ChatEvent, platform: Platform): Promise<Verdict> {
    if (store.redis.status !== "ready") throw new Error("Redis is out of reach.");
    const { id: address, isGroup } = received.conversation;
    const id = isGroup ? await store.moves.firstId(address) : address;
    const isOpen = config.CARAVAN_ALLOW.length === 0 || OPEN_PLATFORMS.includes(platform);
    const names = [received.user.id, address, id, ...(received.type === "moved" ? [received.to] : [])];
    if (!isOpen && !names.some((name) => isListed(config.CARAVAN_ALLOW, name))) return "not-allowed";
    if (received.type === "moved") {
      await store.moves.record(id, received.to);
      return "accepted";
    }
    const event = { ...received, conversation: { id, isGroup } };
    if (await isBusy(event, platform)) return "busy";
    const oversize = typedIn(event).find((text) => text.length > MAX_MESSAGE_LENGTH);
    const entry = oversize
      ? { event: shortened(event, oversize), isOversize: true }
      : { event: ChatEvent.parse(event) };
    return (await store.submit(roomOf(id), { type: "event", id: event.id, ...entry }, crowd.passed()))
      ? "accepted"
      : "busy";
  }

  return async (event) => {
    const platform = platformOf(event.conversation.id);
    try {
      const result = await within(
        STORE_WITHIN_MS,
        crowd.count(() => admit(event, platform)),
      );
      metrics.events.inc({ platform, result });
      return result;
    } catch (error) {
      metrics.events.inc({ platform, result: "not-stored" });
      throw error;
    }
  };
}

const shortened = ({ id, conversation, user, replyHandle }: ChatEvent, text: string): ChatEvent => ({
  type: "message",
  id,
  conversation,
  user,
  replyHandle,
  text: text.slice(0, SAMPLE_LENGTH),
});
