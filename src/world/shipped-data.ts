import { readFileSync } from "node:fs";
import type { z } from "zod";
import { shipped } from "../package-root.ts";

/** A JSON file under `data/`, read when first asked for. */
export function shippedData<Value>(schema: z.ZodType<Value>, ...path: string[]): () => Value {
  let value: Value | undefined;
  return () => (value ??= schema.parse(JSON.parse(readFileSync(shipped("data", ...path), "utf8"))));
}
