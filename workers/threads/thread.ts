export interface ThreadJob {
  module: string;
  /** Without it, the module is only loaded. */
  name?: string;
  args: unknown[];
}

export default async function runInThread({ module, name, args }: ThreadJob): Promise<unknown> {
  const exported = await import(module);
  return name === undefined ? undefined : exported[name](...args);
}
