/** An unknown fact is an absent key, which is also what it would be after a round through JSON. */
export function withoutBlanks<Value extends object>(value: Value): Value {
  const kept: Partial<Value> = {};
  for (const key in value) if (value[key] !== undefined) kept[key] = value[key];
  return kept as Value;
}

/** The texts that are there, by language; undefined if there are none. */
export function knownTexts(texts: Record<string, string | undefined>): Record<string, string> | undefined {
  let known: Record<string, string> | undefined;
  for (const language in texts) {
    const text = texts[language];
    if (text) known = { ...known, [language]: text };
  }
  return known;
}
