import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Shelf } from "./shared-state.ts";

/** A folder for each key, and a file for each field. */
export function fileShelf(root: string): Shelf {
  const folderOf = (key: string) => join(root, key.replace(/[^\p{L}\p{N},-]/gu, "_"));
  return {
    async read(key, fields) {
      if (!existsSync(folderOf(key))) return fields.map(() => undefined);
      return Promise.all(fields.map((field) => readFile(join(folderOf(key), field), "utf8").catch(() => undefined)));
    },
    async write(key, field, value) {
      await mkdir(folderOf(key), { recursive: true, mode: 0o700 });
      const draft = join(folderOf(key), `.${randomUUID()}`);
      await writeFile(draft, value);
      await rename(draft, join(folderOf(key), field));
    },
  };
}
