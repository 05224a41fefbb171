import { setMaxListeners } from "node:events";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { streamSSE } from "hono/streaming";
import type { AdapterHost, ChatAdapter } from "../../src/chat/adapter.ts";
import { MAX_FILE_BYTES } from "../../src/chat/messenger.ts";
import type { Config } from "../../src/config.ts";
import { readOnly } from "../../src/conversation/read-only.ts";
import { shelfOf } from "../../src/features/trips/store.ts";
import type { Log } from "../../src/log/log.ts";
import type { Documents } from "../../src/store/documents.ts";
import type { Streams } from "../../src/store/streams.ts";
import { webWords } from "../../src/wording/web.ts";
import { UPLOADS } from "../http/server.ts";
import { createDevices } from "./chat/devices.ts";
import { feed, maySee } from "./chat/feed.ts";
import { createIntake, type IsConfided } from "./chat/intake.ts";
import { attachmentsOf } from "./chat/message.ts";
import { chatView, tripList } from "./chat/view.ts";
import { greet, newSecret, SECRET, visitorOf } from "./chat/visitor.ts";
import { PRIVATE_HEADERS, page, photoSites, sendFile, visitorLanguage } from "./page.ts";

interface Dependencies {
  config: Config;
  log: Log;
  streams: Streams;
  documents: Pick<Documents, "read">;
  isConfided: IsConfided;
}

/** Proxies drop a connection that stays silent, and a tab takes a long silence for a lost connection. */
const HEARTBEAT_MS = 15_000;
/** Room for the words that come with some files. */
const FORM_BYTES = 50_000;

/** The web chat. Its `routes` belong behind the access rule. */
export function createWebAdapter({
  config,
  log,
  streams,
  documents,
  isConfided,
}: Dependencies): ChatAdapter & { routes: Hono } {
  const stopping = new AbortController();
  let started: AdapterHost | undefined;

  function host(): AdapterHost {
    if (started) return started;
    throw new HTTPException(503, { message: "Caravan is starting. Please try again in a moment." });
  }

  const devices = createDevices(config, documents, host);

  function chatPage(c: Context, room?: string) {
    const language = visitorLanguage(c);
    const words = webWords[language];
    greet(c, config);
    return page(c, {
      language,
      title: `Caravan · ${room ? words.room.title : words.tagline}`,
      body: chatView(host().controls, language, room),
      styles: ["chat", "messages"],
      scripts: ["chat"],
      pictureSites: photoSites(config),
    });
  }

  function events(c: Context) {
    const visitor = visitorOf(c);
    // Or nginx holds events back.
    c.header("X-Accel-Buffering", "no");
    return streamSSE(c, async (stream) => {
      const left = new AbortController();
      const leave = () => left.abort();
      stream.onAbort(leave);
      stopping.signal.addEventListener("abort", leave, { signal: left.signal });
      const heartbeat = setInterval(() => stream.writeSSE({ event: "alive", data: "{}" }), HEARTBEAT_MS);
      try {
        for await (const { event, data } of feed(streams, visitor, left.signal)) {
          if (!(await devices.isStill(c, visitor))) break;
          await stream.writeSSE({ event, data: JSON.stringify(data) });
        }
      } catch (err) {
        if (!left.signal.aborted) log.warn({ err }, "A web chat's feed broke off");
      } finally {
        clearInterval(heartbeat);
        leave();
      }
    });
  }

  async function take(c: Context, act: unknown, files: File[] = []) {
    const refused = await createIntake(host(), streams, documents, isConfided)(visitorOf(c), act, files);
    return refused ? c.text(refused.why, refused.status) : c.body(null, 204);
  }

  const uploadLimit = bodyLimit({
    maxSize: MAX_FILE_BYTES + FORM_BYTES,
    onError: (c) => c.text(webWords[visitorLanguage(c)].files.tooMuch, 413),
  });

  const routes = new Hono()
    .route("/", devices.routes)
    .get("/", (c) => chatPage(c))
    .get("/room", (c) => c.redirect(`/room/${newSecret()}`, 303))
    .get(`/room/:room{${SECRET}}`, (c) => chatPage(c, c.req.param("room")))
    .get("/chat/events", events)
    .post("/chat/events", async (c) => take(c, await c.req.json().catch(() => undefined)))
    .post(UPLOADS, uploadLimit, async (c) => {
      const { act, file } = await c.req.parseBody({ all: true }).catch(() => ({ act: undefined, file: undefined }));
      const body = typeof act === "string" ? await new Response(act).json().catch(() => undefined) : undefined;
      return take(
        c,
        body,
        [file].flat().filter((part) => part instanceof File),
      );
    })
    .get("/chat/trips", async (c) => {
      const { conversation, language } = visitorOf(c);
      return c.html(tripList(await shelfOf(readOnly(documents, conversation.id)), language), 200, PRIVATE_HEADERS);
    })
    .get("/chat/files/:position{\\d{1,15}-\\d{1,6}}/:index{\\d+}", async (c) => {
      const visitor = visitorOf(c);
      const entry = await streams.at(visitor.conversation.id, c.req.param("position"));
      const files = entry && "card" in entry && maySee(visitor, entry) ? attachmentsOf(entry.card) : [];
      const file = files[Number(c.req.param("index"))];
      if (!file) return c.text(webWords[visitor.language].fileGone, 404);
      return sendFile(c, { ...file, bytes: Buffer.from(file.base64, "base64") });
    });

  // One listener for each open tab is no leak.
  setMaxListeners(0, stopping.signal);
  return {
    platform: "web",
    routes,
    async start(given) {
      started = given;
    },
    stop: async () => stopping.abort(),
    trouble: () => undefined,
  };
}
