import { z } from "zod";

export const IsoDate = z.iso.date();
/** An instant, written in its place's own offset. */
export const IsoInstant = z.iso.datetime({ offset: true });
export const ClockTime = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, "expected a time such as 09:30");

/** Minutes from local midnight. */
export type Window = readonly [opens: number, closes: number];

export const minutesOf = (clockTime: string): number => Number(clockTime.slice(0, 2)) * 60 + Number(clockTime.slice(3));

const DAY_MS = 86_400_000;

export const addDays = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

export const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY_MS;
