import type { z } from "zod";

/** A kind of stored value. Each is written with its format version, and parsed when read. */
export interface DocumentKind<Value> {
  name: string;
  /**
   * Whose it is. A `conversation` document is committed with the turn that saved it. A `user` document, which is
   * about the turn's user, and a `shared` one, found by its id alone, are written just after, and at least once.
   * `/forget` erases a user's documents, those of their DMs, and the shared ones that their turns saved.
   */
  scope: "conversation" | "user" | "shared";
  version: number;
  schema: z.ZodType<Value>;
  /** From the last save. Without it, the document stays until it is removed. */
  keepSeconds?: number;
}

export const documentKind = <Value>(kind: DocumentKind<Value>): DocumentKind<Value> => kind;
