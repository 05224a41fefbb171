/** Reads "/plan Rome" where commands arrive as plain text. */
export function typedCommand(line: string) {
  const [, name, text = ""] = /^\/(\w+)(?:\s+(.*))?$/s.exec(line) ?? [];
  return name ? { type: "command" as const, name: name.toLowerCase(), text, options: {} } : undefined;
}
