import type { z } from "zod";
import type { Language } from "../trip/language.ts";

/** What a specialist promises. Graph nodes, the companion's tools, MCP tools and A2A skills derive from it. */
export interface Contract<Input = unknown, Output = unknown> {
  /** snake_case, as it is also the tool's name. */
  name: string;
  description: string;
  input: z.ZodType<Input>;
  output: z.ZodType<Output>;
}

export const contract = <Input, Output>(terms: Contract<Input, Output>): Contract<Input, Output> => terms;

export interface Progress {
  step: string;
  state: "started" | "done" | "failed";
  city?: string;
  /** How many things the step found. */
  count?: number;
  /** All of a streamed answer so far. */
  text?: string;
}

export interface Call {
  /** The same on every retry of one piece of work. */
  id: string;
  /** A user's id, or an outside agent's. Token caps and bookings belong to it. */
  caller: string;
  language: Language;
  signal: AbortSignal;
  progress(report: Progress): void;
}

export interface Specialist<Input = unknown, Output = unknown> extends Contract<Input, Output> {
  run(input: Input, call: Call): Promise<Output>;
}

/** The specialist that fulfils a contract, as in `SpecialistFor<typeof planTrip>`. */
export type SpecialistFor<Terms extends Contract> = Specialist<z.output<Terms["input"]>, z.output<Terms["output"]>>;
