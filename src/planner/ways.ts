import type { Window } from "../trip/time.ts";
import { clamp, DAY, HOUR } from "./clock.ts";
import { sunsetOf } from "./daylight.ts";
import type { Frame } from "./frames.ts";
import type { Meal } from "./opening.ts";

/** A way to see a sight: for a share of its usual time, at some hours, for a share of its worth. */
export interface Way {
  length: number;
  worth: number;
  begins?: Window | ((frame: Frame, minutes: number) => Window);
  /** The meal that is eaten during it. */
  meal?: Meal;
  inAnyWeather?: boolean;
  /** How many minutes it may run into the hottest hours. */
  bravesHeat?: number;
  /** It may be after dark, though the place is chiefly one to see by day. */
  byLamplight?: boolean;
  /** Points that it costs besides, so that lesser stops give way before a wish is cut short. */
  regret?: number;
  /** It begins within the place's own best hours. */
  atBest?: boolean;
}

export const WAYS = {
  usual: { length: 1, worth: 1 },
  early: { length: 1, worth: 1.3, begins: [0, 10 * HOUR] },
  sunrise: {
    length: 1,
    worth: 1.7,
    begins: ({ light }) => [light[0] - 0.75 * HOUR, Math.max(light[0], 5.75 * HOUR)],
  },
  dawn: { length: 1, worth: 1.3, begins: [0, 8.5 * HOUR] },
  firstThing: {
    length: 1,
    worth: 1,
    begins: ({ startAt }) => [0, Math.min(10.5 * HOUR, Math.max(startAt, 8.75 * HOUR) + HOUR)],
  },
  beforeTheCrowds: { length: 1, worth: 1.5, begins: ({ startAt }) => [0, Math.max(startAt + HOUR, 9.5 * HOUR)] },
  afternoon: { length: 1, worth: 1.1, begins: [13 * HOUR, 22 * HOUR] },
  sunset: {
    length: 1,
    worth: 1.3,
    begins: (frame, minutes) => [sunsetOf(frame) + 5 - minutes, sunsetOf(frame) - Math.min(20, minutes / 2)],
  },
  // In a northern summer nobody waits for the dark.
  dark: {
    length: 1,
    worth: 1.2,
    begins: ({ light, backBy }, minutes) => [
      Math.min(light[1] - Math.max(0, minutes - 2 * HOUR), 20.5 * HOUR, Math.max(18 * HOUR, backBy - minutes - HOUR)),
      22 * HOUR,
    ],
  },
  beforeLunch: { length: 1, worth: 1.1, begins: [0, 11.25 * HOUR] },
  lit: {
    length: 1,
    worth: 1,
    begins: ({ light }) => [clamp(light[1] - HOUR / 2, 18 * HOUR, 20.5 * HOUR), 22 * HOUR],
    byLamplight: true,
  },
  onlyByNight: { length: 1, worth: 0.7, byLamplight: true },
  nightOut: { length: 1, worth: 1.5, begins: [19 * HOUR, 22 * HOUR], byLamplight: true },
  lateNight: { length: 1.3, worth: 2, begins: [20.75 * HOUR, 22.5 * HOUR], byLamplight: true },
  overLunch: { length: 1, worth: 0.9, begins: [0, DAY], meal: "lunch" },
  overDinner: { length: 1, worth: 0.9, begins: [0, DAY], meal: "dinner" },
  grazing: { length: 1.4, worth: 1.2, begins: [0, DAY], meal: "dinner", byLamplight: true },
  intoTheHeat: { length: 1, worth: 0.85, bravesHeat: 1.5 * HOUR },
  inTheShade: { length: 1, worth: 0.7, bravesHeat: 1.5 * HOUR },
  earlyIntoTheHeat: { length: 1, worth: 0.9, begins: [0, 10 * HOUR], bravesHeat: 2.5 * HOUR },
  throughTheHeat: { length: 1, worth: 0.5, bravesHeat: DAY },
  lingering: { length: 1.6, worth: 1.02 },
  untilTheLights: { length: 1.2, worth: 1.1 },
  brisk: { length: 0.75, worth: 0.82 },
  squeezed: { length: 0.75, worth: 0.4, regret: 500 },
  partDay: { length: 0.6, worth: 0.45 },
  lastResort: { length: 0.55, worth: 0.1, inAnyWeather: true, regret: 1000 },
} satisfies Record<string, Way>;

export const LATE_WAYS: Way[] = [
  WAYS.afternoon,
  WAYS.sunset,
  WAYS.dark,
  WAYS.lit,
  WAYS.onlyByNight,
  WAYS.nightOut,
  WAYS.lateNight,
];
