import { DateTime } from "luxon";
import { createTicketAgent } from "../../agents/tickets/agent.ts";
import { read } from "../../src/understand/read.ts";
import type { Reading } from "../../src/understand/reading.ts";
import { languageOf } from "../../src/wording/language-of.ts";
import { runBatch, TextLine } from "../batch.ts";
import type { CliContext } from "../context.ts";
import { wireGuide } from "../wiring/guide.ts";
import { createServices, type Services } from "../wiring/services.ts";
import { standalone } from "../wiring/standalone.ts";
import { commandLineCall } from "./call.ts";

export const localToday = ({ today, clock }: CliContext): string =>
  today ?? DateTime.fromJSDate(clock()).toFormat("yyyy-MM-dd");

/** The rules' reading. With a model, a request for a trip is as the concierge reads it. */
export async function readLine(line: unknown, services: Services, context: CliContext): Promise<Reading> {
  const { text, today = localToday(context) } = TextLine.parse(line);
  const reading = read(text, { today, gazetteer: services.gazetteer });
  if (!services.model.isReady()) return reading;
  const { createConcierge } = await import("../../agents/concierge/concierge.ts");
  const concierge = createConcierge({
    ...services,
    guide: wireGuide(services),
    tickets: createTicketAgent(services, []),
  });
  const brief = { texts: [text], today, history: [], otherTrips: [], remembered: [], buttons: [] };
  const reply = await concierge.run(brief, commandLineCall(languageOf(text)));
  const planned = reply?.actions.find((action) => action.type === "plan");
  if (!planned) return reading;
  const others = reading.intents.filter((intent) => intent !== "plan" && intent !== "out_of_scope");
  return {
    intents: ["plan", ...others],
    ...planned.details,
    ...(!planned.details.destinations && { asks: "destination" }),
  };
}

export async function parseOnce(text: string, batch: string | undefined, context: CliContext): Promise<void> {
  const services = createServices(standalone(context));
  if (batch) await runBatch(batch, (line) => readLine(line, services, context));
  else console.log(JSON.stringify(await readLine({ text }, services, context), null, 2));
}
