export const namesOf = (named: { name: string; names?: Record<string, string>; aliases?: string[] }): string[] => [
  named.name,
  ...Object.values(named.names ?? {}),
  ...(named.aliases ?? []),
];
