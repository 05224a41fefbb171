import { DateTime } from "luxon";
import { z } from "zod";
import type { Clock } from "../../clock.ts";
import type { Config } from "../../config.ts";
import type { Offer } from "../../specialists/tickets.ts";
import type { City } from "../../trip/city.ts";
import { money } from "../../trip/money.ts";
import { daysBetween, minutesOf } from "../../trip/time.ts";
import type { Atlas } from "../atlas/load.ts";
import { instant } from "../atlas/timetable.ts";
import { DAY_SECONDS } from "../http/call.ts";
import { SourceError } from "../http/source-error.ts";
import type { ToolReply } from "../mcp/call.ts";
import type { Mcp } from "../mcp/client.ts";
import { className } from "./classes.ts";
import { offerId, type Provider, type TicketQuery } from "./provider.ts";
import { stationOf } from "./stations.ts";

const NAME = "12306";
const TOOLS = ["get-station-code-of-citys", "get-tickets"] as const;
/** Today among them. */
const DAYS_ON_SALE = 15;
/** Seats go quickly. */
const FRESH_SECONDS = 120;

/** A few names have spaces inside, such as "海  口东". */
const STATION = String.raw`([^(]+)\(telecode: ?\w+\)`;
const TRAIN = new RegExp(
  String.raw`^(\w+)(?:\([^)]*\))? ${STATION} -> ${STATION} (\d\d:\d\d) -> \d\d:\d\d 历时[:：](\d\d:\d\d)$`,
);
const SEAT = /^- ([^:]+): (\S+)(?: (\d+(?:\.\d+)?)元)?/;
const Codes = z.record(z.string(), z.object({ station_code: z.string().optional() }));

/** The server reports its errors as ordinary text. */
function textOf({ text }: ToolReply): string {
  if (text.startsWith("Error")) throw new SourceError("rejected", `${NAME} said: ${text}`);
  return text;
}

/** 有票 means plenty, with no number. Any other state, such as "not on sale yet", is unknown. */
function seatsIn(state: string): number | undefined {
  if (state.startsWith("无票")) return 0;
  const count = /^剩余(\d+)张/.exec(state)?.[1];
  return count === undefined ? undefined : Number(count);
}

export function readTrains(text: string) {
  if (text.startsWith("没有查询到")) return [];
  const [header, ...blocks] = text.split(/\r?\n(?!- )/).filter((block) => block.trim());
  const trains = blocks.flatMap((block) => {
    const [line = "", ...seatLines] = block.split("\n").map((part) => part.trim());
    const [, service, from, to, depart, duration] = TRAIN.exec(line) ?? [];
    // A train that does not run that day is listed as leaving at 24:00.
    if (!service || !from || !to || !depart || !duration || !/^([01]\d|2[0-3]):[0-5]/.test(depart)) return [];
    const seats = seatLines.flatMap((seatLine) => {
      const [, label, state = "", price] = SEAT.exec(seatLine) ?? [];
      return label ? { label, seatsLeft: seatsIn(state), yuan: Number(price) || undefined } : [];
    });
    return {
      service,
      from: from.replaceAll(" ", ""),
      to: to.replaceAll(" ", ""),
      depart,
      minutes: minutesOf(duration),
      seats,
    };
  });
  // A new layout must not pass for a day without trains.
  if (!header?.startsWith("车次") || (blocks.length > 0 && trains.length === 0)) {
    throw new SourceError("nonsense", `${NAME} sent a list that cannot be read`);
  }
  return trains;
}

const chineseName = ({ country, names }: City) =>
  country === "CN" || country === "HK" ? names.zh?.replace(/(?<=..)市$/, "") : undefined;

function offersOf(atlas: Atlas, question: TicketQuery, train: ReturnType<typeof readTrains>[number]): Offer[] {
  const { from, to, date } = question;
  // Timetables keep Beijing time all over the country.
  const start = DateTime.fromISO(`${date}T${train.depart}`, { zone: "Asia/Shanghai" });
  const ride = {
    service: train.service,
    fromCity: from.name,
    toCity: to.name,
    from: stationOf(atlas, from, train.from, NAME),
    to: stationOf(atlas, to, train.to, NAME),
    start: instant(start),
    end: instant(start.plus({ minutes: train.minutes })),
    changes: 0,
  };
  return train.seats.map(({ label, seatsLeft, yuan }) => ({
    id: offerId(NAME, ride.service, ride.start, train.to, label),
    kind: "train",
    ride,
    class: className(label),
    price: yuan ? money(yuan, "CNY") : undefined,
    seatsLeft,
    url: "https://www.12306.cn/index/",
    source: NAME,
    standing: "live",
  }));
}

export function isOnSale(date: string, clock: Clock): boolean {
  const today = DateTime.fromJSDate(clock(), { zone: "Asia/Shanghai" }).toFormat("yyyy-MM-dd");
  return date >= today && daysBetween(today, date) < DAYS_ON_SALE;
}

/** China Railway, through the 12306-mcp server that the operator runs. */
export const rail12306 = ({
  config,
  mcp,
  atlas,
  clock,
}: {
  config: Config;
  mcp: Mcp;
  atlas: Atlas;
  clock: Clock;
}): Provider => ({
  credit: { text: NAME, url: "https://www.12306.cn/" },
  live: true,
  covers: ({ kind, from, to, date }) =>
    kind === "train" &&
    isOnSale(date, clock) &&
    Boolean(config.RAIL_12306_MCP_URL && chineseName(from) && chineseName(to)),
  async find(question, signal) {
    const server = {
      name: NAME,
      url: config.RAIL_12306_MCP_URL ?? "",
      tools: TOOLS,
      callsPerMinute: 60,
      oneSession: true,
    };
    const [from = "", to = ""] = [question.from, question.to].map(chineseName);
    const codes = await mcp.call(
      { server, tool: TOOLS[0], args: { citys: `${from}|${to}` }, freshSeconds: 7 * DAY_SECONDS, signal },
      (reply) => Codes.parse(JSON.parse(textOf(reply))),
    );
    const args = { date: question.date, fromStation: codes[from]?.station_code, toStation: codes[to]?.station_code };
    if (!args.fromStation || !args.toStation) return [];
    const trains = await mcp.call({ server, tool: TOOLS[1], args, freshSeconds: FRESH_SECONDS, signal }, (reply) =>
      readTrains(textOf(reply)),
    );
    return trains.flatMap((train) => offersOf(atlas, question, train));
  },
});
