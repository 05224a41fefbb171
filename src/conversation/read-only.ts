import type { Documents } from "../store/documents.ts";
import type { Turn } from "./turn.ts";

/** A conversation's documents, to read outside any turn. */
export const readOnly = (documents: Pick<Documents, "read">, conversationId: string): Pick<Turn, "load"> => ({
  load: (kind, id) => documents.read(kind, { conversationId }, id),
});
