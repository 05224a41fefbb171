/** A name without its case, accents, spaces and punctuation. */
export const nameKey = (name: string): string =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

export const namesOf = (named: { name: string; names?: Record<string, string>; aliases?: string[] }): string[] => [
  named.name,
  ...Object.values(named.names ?? {}),
  ...(named.aliases ?? []),
];
