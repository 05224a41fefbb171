export const COLOURS = {
  ink: "#22303c",
  muted: "#66737f",
  rule: "#ddd6c8",
  paper: "#fffdf8",
  land: "#f5efe2",
  white: "#ffffff",
  brand: "#17555f",
  accent: "#e0912f",
  link: "#1c6fc4",
  warning: "#b4501e",
};

/** Each is dark enough for a white number, and neighbours differ in lightness as well as hue. */
const DAYS = [
  "#d9480f",
  "#1c6fc4",
  "#2b8a3e",
  "#9c36b5",
  "#b07d00",
  "#0b8494",
  "#d6336c",
  "#4c4fbf",
  "#7a5230",
  "#5f7385",
];

export const dayColour = (dayIndex: number): string => DAYS[dayIndex % DAYS.length] ?? COLOURS.ink;

/** For small lettering in a day's colour. */
export const darker = (colour: string): string =>
  colour.replace(/\w\w/g, (channel) =>
    Math.round(Number.parseInt(channel, 16) * 0.68)
      .toString(16)
      .padStart(2, "0"),
  );
