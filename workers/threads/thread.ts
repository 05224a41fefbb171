import { setImmediate } from "node:timers/promises";

export interface ThreadJob {
  module: string;
  /** Without it, the module is only loaded. */
  name?: string;
  args: unknown[];
}

export default async function runInThread({ module, name, args }: ThreadJob): Promise<unknown> {
  // A canvas is freed only in a round of the event loop, which a steady flow of jobs would never let come.
  await setImmediate();
  const exported = await import(module);
  return name === undefined ? undefined : exported[name](...args);
}
