import { createInterface } from "node:readline";
import { Writable } from "node:stream";

/** Asks on standard error, and reads a terminal or a pipe. At the end of a pipe every answer is empty. */
export function openPrompt() {
  let isSecret = false;
  const echo = new Writable({
    write(typed, _encoding, done) {
      if (!isSecret) process.stderr.write(typed);
      done();
    },
  });
  const terminal = createInterface({
    input: process.stdin,
    output: echo,
    terminal: process.stdin.isTTY,
    historySize: 0,
  });
  terminal.on("SIGINT", () => process.exit(130));
  const lines = terminal[Symbol.asyncIterator]();
  return {
    async ask(question: string, { secret = false } = {}): Promise<string> {
      const prompt = `${question}${secret ? " (hidden as you type)" : ""}: `;
      terminal.setPrompt(prompt);
      process.stderr.write(prompt);
      isSecret = secret;
      const { value = "" } = await lines.next();
      isSecret = false;
      if (secret || !process.stdin.isTTY) process.stderr.write("\n");
      return value.trim();
    },
    close: () => terminal.close(),
  };
}
