import type { Attachment } from "../../chat/card.ts";
import { Card } from "../../chat/card.ts";
import type { Exporter } from "../../render/exporter.ts";

export const File = Card.shape.files.unwrap().element;

export const attached = ({ bytes, ...file }: Awaited<ReturnType<Exporter>>): Attachment => ({
  ...file,
  base64: bytes.toString("base64"),
});
