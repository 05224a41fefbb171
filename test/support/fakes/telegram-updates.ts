import { setTimeout as sleep } from "node:timers/promises";
import { demand, refusal } from "./telegram-rules.ts";

const REDELIVERY_MS = 100;

/** The queue of updates, which leave it by long polling or by webhook. */
export function createUpdates() {
  let nextId = 5000;
  let pending = [];
  let allowed: string[] = [];
  let awaited = [];
  let held;
  let delivering = false;
  let closed = false;

  const updates = {
    webhook: undefined as { url: string; secret_token?: string } | undefined,
    /** Stands in for the HTTPS proxy before the bot: the fake never calls the webhook's own address. */
    forward: undefined as ((request: Request) => Promise<Response>) | undefined,
    unconfirmed: () => pending.length,
    async heard() {
      while (pending.length && !closed) await sleep(5);
    },
    /** Resolves once the newest update so far has been confirmed. */
    confirmed: () => new Promise((resolve) => awaited.push({ id: nextId - 1, resolve })),
    /** As after a week of silence. */
    renumberFrom(id: number) {
      nextId = id;
    },
    /** While true, another poller ends every request. */
    rival: false,
    /** Ends the request that is being held. */
    conflict: () => held?.end(true),
    push(update) {
      if (allowed.length && !allowed.includes(Object.keys(update)[0])) return;
      pending.push({ update_id: nextId++, ...update });
      if (updates.webhook) deliver();
      else held?.end(false);
    },
    async getUpdates({ offset, limit = 100, timeout = 0, allowed_updates }, response) {
      if (updates.webhook)
        throw refusal(
          409,
          "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
        );
      updates.conflict();
      allowed = allowed_updates ?? allowed;
      const confirm = () => {
        if (offset) pending = pending.filter(({ update_id }) => update_id >= offset);
        for (const { id, resolve } of awaited) if (id < offset) resolve();
        awaited = awaited.filter(({ id }) => !(id < offset));
      };
      confirm();
      if (updates.rival || (!pending.length && timeout && (await hold(timeout, response)))) {
        throw refusal(
          409,
          "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running",
        );
      }
      confirm();
      return pending.slice(0, limit);
    },
    setWebhook(body) {
      demand(body.url.startsWith("https://"), "bad webhook: An HTTPS URL must be provided for webhook");
      demand(
        !body.secret_token || /^[\w-]{1,256}$/.test(body.secret_token),
        "secret token contains unallowed characters",
      );
      updates.webhook = body;
      allowed = body.allowed_updates ?? allowed;
      updates.conflict();
      deliver();
      return true;
    },
    deleteWebhook({ drop_pending_updates: drop }) {
      updates.webhook = undefined;
      if (drop) pending = [];
      return true;
    },
    close() {
      closed = true;
      held?.end(false);
    },
  };

  /** Resolves true if another request ended it. */
  const hold = (seconds: number, response) =>
    new Promise((resolve) => {
      const timer = setTimeout(() => mine.end(false), seconds * 1000);
      const mine = {
        end(conflict: boolean) {
          clearTimeout(timer);
          if (held === mine) held = undefined;
          resolve(conflict);
        },
      };
      held = mine;
      response.once("close", () => mine.end(false));
    });

  async function deliver() {
    if (delivering) return;
    delivering = true;
    while (pending.length && updates.webhook && !closed) {
      const { url, secret_token: secret = "" } = updates.webhook;
      const headers = { "content-type": "application/json", "x-telegram-bot-api-secret-token": secret };
      const request = new Request(url, { method: "POST", headers, body: JSON.stringify(pending[0]) });
      const response = await updates.forward?.(request).catch(() => undefined);
      if (response?.ok) pending.shift();
      else await sleep(REDELIVERY_MS);
    }
    delivering = false;
  }

  return updates;
}
