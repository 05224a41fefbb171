interface McpServer {
  name: string;
  url: string;
  /** Sent as a bearer token. */
  token?: string;
  /** The only tools that may be called: a server may have others that post or delete. */
  tools: readonly string[];
  /** For each of up to three attempts; 15 s by default. */
  timeoutMs?: number;
  /** Across all workers. */
  callsPerMinute?: number;
  /** It has one transport for all its clients, so a second session would fail or steal the first one's reply. */
  oneSession?: boolean;
}

export interface McpCall {
  server: McpServer;
  tool: string;
  args: Record<string, unknown>;
  /** Gives the arguments to send in place of `args`, from the names of the parameters that the server lists. */
  adapt?(parameters: string[]): Record<string, unknown>;
  /** How long a reply is used without asking again. 0 caches nothing. */
  freshSeconds: number;
  /** Ends the wait. The call itself goes on, and fills the cache. */
  signal?: AbortSignal;
}

export interface ToolReply {
  /** Its text parts, joined. */
  text: string;
  structured?: unknown;
}
