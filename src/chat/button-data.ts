export interface Press {
  action: string;
  args: string[];
}

const escapeField = (field: string) => field.replace(/[%|#]/g, encodeURIComponent);
const unescapeField = (field: string) => field.replace(/%(?:25|7C|23)/g, decodeURIComponent);

/** `copy` tells equal buttons apart, for a platform that wants each to be unique in its message. */
export function encodePress({ action, args = [] }: { action: string; args?: string[] }, copy = 0): string {
  return [action, ...args].map(escapeField).join("|") + (copy ? `#${copy}` : "");
}

/** Takes any text, since the client may send what it likes. */
export function decodePress(data: string): Press {
  const [action = "", ...args] = data.replace(/#\d+$/, "").split("|").map(unescapeField);
  return { action, args };
}
