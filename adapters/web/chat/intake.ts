import { z } from "zod";
import type { AdapterHost } from "../../../src/chat/adapter.ts";
import { decodePress } from "../../../src/chat/button-data.ts";
import { type ChatEvent, MAX_MESSAGE_LENGTH } from "../../../src/chat/event.ts";
import { typedCommand } from "../../../src/chat/typed-command.ts";
import { readOnly } from "../../../src/conversation/read-only.ts";
import { membersIn } from "../../../src/features/group/store.ts";
import { sameName } from "../../../src/group/members.ts";
import type { Documents } from "../../../src/store/documents.ts";
import { digest } from "../../../src/store/keys.ts";
import { readerOf, type Streams } from "../../../src/store/streams.ts";
import { BOOKING_LIMITS } from "../../../src/trip/commitment.ts";
import { isPastedBooking } from "../../../src/understand/confirmation.ts";
import { runtimeWording } from "../../../src/wording/runtime.ts";
import { webWords } from "../../../src/wording/web.ts";
import { wordingForEvent } from "../../notices.ts";
import { maySee } from "./feed.ts";
import type { Visitor } from "./visitor.ts";

/** The browser makes the id, and repeats it when it tries again. */
const Base = z.object({ id: z.string().max(64) });
const Act = z.discriminatedUnion("type", [
  Base.extend({ type: z.literal("say"), text: z.string().trim() }),
  Base.extend({
    type: z.literal("press"),
    press: z.string().max(200),
    message: z.string().regex(/^(?!said-)[\w@:-]{0,100}$/),
    values: z.record(z.string().max(64), z.string()).optional(),
  }),
  Base.extend({ type: z.literal("enter") }),
]);

const STATUS = { "not-allowed": 403, busy: 429, failed: 503 } as const;

type Refused = { status: 400 | 403 | 409 | 413 | 429 | 503; why: string };

/** Whether what a visitor typed in a room answers a private question. */
export type IsConfided = (visitor: Visitor, text: string) => Promise<boolean>;
/** With an @ anywhere, or by name at the start. */
const MENTION = /[@＠]caravan(?![a-z\d])[,:，：]?|^(?:(?:hey|hi|ok) )?caravan(?:[,:，：!]|(?=\s|\p{Script=Han}))/giu;

/** In a room, words are for Caravan only if they mention it. Its name alone is a greeting. */
function addressed(typed: string): { text: string; isOverheard?: boolean } {
  const text = typed.replace(MENTION, " ").trim();
  return text === typed ? { text, isOverheard: true } : { text: text || "hello" };
}

/** Turns what a tab did into an event. It resolves to why that was refused, if it was. */
export function createIntake(
  host: AdapterHost,
  streams: Streams,
  documents: Pick<Documents, "read">,
  isConfided: IsConfided,
) {
  async function deliver(event: ChatEvent): Promise<Refused | undefined> {
    const outcome = await host.receive(event).catch(() => "failed" as const);
    return outcome === "accepted"
      ? undefined
      : { status: STATUS[outcome], why: wordingForEvent(event).refusal[outcome] };
  }

  /** Shown first, so that it stands above its answer. */
  async function say(visitor: Visitor, id: string, text: string, sent: File[]) {
    const { conversation, user, language } = visitor;
    const command = sent.length > 0 ? undefined : typedCommand(text);
    const isPrivate = !command && conversation.isGroup && (await isConfided(visitor, addressed(text).text));
    // An unknown command may be a private one, mistyped.
    const isPublic = command
      ? host.controls.commands.find(({ name }) => name === command.name)?.response === "public"
      : !isPrivate;
    const to = { conversation, onlyFor: conversation.isGroup && !isPublic ? user.id : undefined };
    // The chat is kept for weeks, so it shows no file's name and no confirmation's text.
    const words = webWords[language].files;
    const lines = [sent.length > 0 && words.sent(sent.length), isPastedBooking(text) ? words.pasted : text];
    const said = { user: user.id, name: user.name, text: lines.filter(Boolean).join("\n") };
    const shown = await streams.echo(to, `said-${id}`, said);
    // No private question takes a file.
    const files = await Promise.all(
      (isPrivate ? [] : sent).map(async (file) =>
        streams.uploads.put(new Uint8Array(await file.arrayBuffer()), file.type),
      ),
    );
    const message = {
      type: "message" as const,
      ...(conversation.isGroup && files.length === 0 && !isPastedBooking(text) ? addressed(text) : { text }),
      ...(files.length > 0 && { files }),
      ...(isPrivate && { isPrivate }),
    };
    const refused = await deliver({ id, conversation, user, ...(command ?? message) });
    if (refused) await Promise.all([streams.messenger.remove(to, shown), streams.uploads.discard(files)]);
    return refused;
  }

  /** A guest's name is there to be claimed. Two who entered before either had done anything both keep theirs. */
  async function isNameTaken({ conversation, user }: Visitor): Promise<boolean> {
    const said = (await streams.read(conversation.id)).filter((entry) => entry.type === "said");
    const known = [
      ...(await membersIn(readOnly(documents, conversation.id))).filter(({ guest }) => !guest),
      ...said.map(({ user: id, name }) => ({ id, name })),
    ];
    return known.some(({ name }) => sameName(name, user.name)) && !known.some(({ id }) => id === user.id);
  }

  return async (visitor: Visitor, body: unknown, files: File[]): Promise<Refused | undefined> => {
    const { conversation, user, language } = visitor;
    const unreadable = { status: 400, why: webWords[language].unreadable } as const;
    const act = Act.safeParse(body).data;
    if (!act) return unreadable;
    const id = digest(user.id, act.id);
    switch (act.type) {
      case "say":
        if (!act.text && files.length === 0) return unreadable;
        if (files.length > BOOKING_LIMITS.files) return { status: 413, why: webWords[language].files.tooMuch };
        if (act.text.length <= MAX_MESSAGE_LENGTH) return say(visitor, id, act.text, files);
        return { status: 413, why: runtimeWording[language].tooLong(MAX_MESSAGE_LENGTH) };
      case "press": {
        const { message, values } = act;
        if (!maySee(visitor, { onlyFor: readerOf(message) })) return unreadable;
        return deliver({ id, conversation, user, type: "button", ...decodePress(act.press), message, values });
      }
      case "enter":
        if (!conversation.isGroup) return undefined;
        if (await isNameTaken(visitor)) return { status: 409, why: webWords[language].room.nameTaken };
        if (await streams.last(conversation.id))
          return deliver({
            id: digest(user.id, "came"),
            conversation,
            user,
            type: "membership",
            change: "member-came",
          });
        return deliver({ id: "room-opened", conversation, user, type: "membership", change: "bot-added" });
    }
  };
}
