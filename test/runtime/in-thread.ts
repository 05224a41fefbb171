import { threadId } from "node:worker_threads";

export function whereAmI(said?: string) {
  if (!said) throw new Error("nothing said");
  return { said, threadId };
}
