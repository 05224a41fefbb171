// Stand-ins for Transitous, Ticketmaster, Kiwi and 12306. Every train, flight and concert in them is made up.
import { z } from "zod";
import { mcpText, startMcpServer } from "./mcp-server.ts";
import { reply, startStandIn } from "./stand-in.ts";

const stop = (name, lat, lon) => ({ name, lat, lon });
const ROME = { centre: stop("Colosseo", 41.891, 12.492), main: stop("Roma Termini", 41.901, 12.501) };
const FLORENCE = stop("Firenze S.M.N.", 43.776, 11.248);
const AREZZO = stop("Arezzo", 43.461, 11.875);

/** Times are UTC. */
function trainsOn(date, isNorthbound) {
  const [a, b] = isNorthbound ? [ROME.main, FLORENCE] : [FLORENCE, ROME.main];
  const leg = (mode, displayName, from, to, leaves, arrives, more = {}) => ({
    ...{ mode, displayName, from, to, ...more },
    ...{ scheduledStartTime: `${date}T${leaves}:00Z`, scheduledEndTime: `${date}T${arrives}:00Z` },
  });
  const metro = isNorthbound ? [leg("SUBWAY", "B", ROME.centre, ROME.main, "06:40", "06:45")] : [];
  const ticketUrls = { web: "https://rail.example/buy" };
  return [
    [
      ...metro,
      leg("WALK", undefined, a, a, "06:45", "06:50"),
      leg("HIGHSPEED_RAIL", "FR 9510", a, b, "07:10", "08:45", { ticketUrls }),
    ],
    [
      leg("REGIONAL_RAIL", "RV 4100", a, AREZZO, "09:00", "11:30"),
      leg("REGIONAL_RAIL", "R 18", AREZZO, b, "11:45", "12:50"),
    ],
    [leg("HIGHSPEED_RAIL", "FR 9520", a, b, "13:10", "14:40", { cancelled: true })],
    [leg("HIGHSPEED_RAIL", "FR 9540", a, b, "16:10", "17:50", { loopedCalendarSince: "2027-01-01T00:00:00Z" })],
  ].map((legs) => ({ legs }));
}

const Coordinates = z.string().regex(/^-?[\d.]+,-?[\d.]+$/);
const PlanQuery = z.looseObject({
  fromPlace: Coordinates,
  toPlace: Coordinates,
  time: z.iso.datetime({ offset: true }),
});

function plan({ path, query }) {
  z.literal("/api/v6/plan").parse(path);
  PlanQuery.parse(query);
  const route = [query.fromPlace, query.toPlace].map((place) => Math.round(Number.parseFloat(place))).join();
  const itineraries = ["42,44", "44,42"].includes(route) ? trainsOn(query.time.slice(0, 10), route === "42,44") : [];
  const [fromMs, windowMs] = [Date.parse(query.time), 1000 * Number(query.searchWindow ?? 900)];
  // The real one takes longer the wider the window, until it times out.
  z.number()
    .max(8 * 3_600_000)
    .parse(windowMs);
  const leavesIn = ({ legs }) => Date.parse(legs[0].scheduledStartTime) - fromMs;
  return { direct: [], itineraries: itineraries.filter((each) => leavesIn(each) >= 0 && leavesIn(each) < windowMs) };
}

const Moment = z.iso.datetime({ precision: 0 });

function events({ path, query }) {
  z.literal("/discovery/v2/events.json").parse(path);
  if (query.apikey !== "ticket-key") return reply(401, { fault: { faultstring: "Invalid ApiKey" } });
  z.array(Moment).parse([query.startDateTime, query.endDateTime]);
  const page = { size: 50, totalElements: 0, totalPages: 0, number: 0 };
  // The geohash of Glasgow.
  if (!query.geoPoint.startsWith("gcuv")) return { page };
  const localDate = new Date(Date.parse(query.startDateTime) + 12 * 3_600_000).toISOString().slice(0, 10);
  const venues = [{ name: "River Hall", location: { latitude: "55.8601", longitude: "-4.2853" } }];
  const event = (id, name, start, code, more = {}) => ({
    ...{ id, name, url: `https://tickets.example/${id}`, _embedded: { venues }, ...more },
    dates: { start: { localDate, ...start }, status: { code } },
  });
  const list = [
    event("e1", "The Herons", { localTime: "19:30:00" }, "onsale", {
      priceRanges: [{ currency: "GBP", min: 32.5, max: 60 }],
    }),
    event("e2", "Late *Set* @everyone", { timeTBA: true }, "onsale"),
    event("e3", "Called Off", { localTime: "20:00:00" }, "cancelled"),
    event("e4", "No Date Yet", { localDate: undefined, dateTBD: true }, "onsale"),
  ];
  return { page, _embedded: { events: list.filter(({ name }) => name.includes(query.keyword ?? "")) } };
}

const DayFirst = z.string().regex(/^\d\d\/\d\d\/\d{4}$/);
const JOURNEY = {
  ...{ flyFrom: z.string(), flyTo: z.string(), departureDate: DayFirst, returnDate: DayFirst.optional() },
  cabinClass: z.enum(["M", "W", "C", "F"]).optional(),
};
const AIRPORTS = { London: "LGW", Lisbon: "LIS", Paris: "ORY", Glasgow: "GLA" };
const FLIGHTS = [
  { number: "ZZ101", leaves: "09:05", arrives: "11:50", stops: 0, each: 80 },
  { number: "ZZ205", leaves: "13:00", arrives: "20:30", stops: 1, each: 62 },
  { number: "ZZ309", leaves: "22:40", arrives: "23:59", stops: 0, each: 140, from: "YXU" },
];

function flightsFor({ flyFrom, flyTo, departureDate, returnDate }, people) {
  const [from, to] = [AIRPORTS[flyFrom], AIRPORTS[flyTo]];
  const way = (flight, date, from, to) => {
    const at = (time) => `${date.split("/").reverse().join("-")}T${time}:00`;
    return { ...flight, from, to, leaves: at(flight.leaves), arrives: at(flight.arrives) };
  };
  return (from && to ? FLIGHTS : []).map((flight) => ({
    price: flight.each * people * (returnDate ? 2 : 1),
    link: `https://kiwi.example/${flight.number}`,
    out: way(flight, departureDate, flight.from ?? from, to),
    back: returnDate && way(flight, returnDate, to, from),
  }));
}

const KIWI = {
  current: {
    input: { ...JOURNEY, adults: z.int().min(1).max(9), currency: z.string() },
    run(args) {
      const direction = ({ from, to, leaves, arrives, stops, number }) => ({
        ...{ from, to, departureTime: leaves, arrivalTime: arrives, stops },
        segments: Array.from({ length: stops + 1 }, (_, at) => ({ flightNumber: at ? `${number}${at}` : number })),
      });
      const itineraries = flightsFor(args, args.adults).map(({ price, link, out, back }) => ({
        ...{ price, bookingUrl: link, outbound: direction(out), inbound: back ? direction(back) : null },
      }));
      const body = { currency: args.currency, itineraries, error: AIRPORTS[args.flyTo] ? null : "Unknown place" };
      return { ...mcpText(JSON.stringify(body)), structuredContent: body };
    },
  },
  older: {
    input: { ...JOURNEY, passengers: z.strictObject({ adults: z.int().min(1) }), curr: z.string() },
    run(args) {
      const direction = ({ from, to, leaves, arrives, stops }) => ({
        ...{ flyFrom: from, flyTo: to, departure: { local: `${leaves}.000` }, arrival: { local: `${arrives}.000` } },
        layovers: Array(stops).fill({ at: "MAD" }),
      });
      const list = flightsFor(args, args.passengers.adults).map(({ price, link, out, back }) => ({
        ...{ ...direction(out), price, currency: args.curr, deepLink: link, return: back && direction(back) },
      }));
      return mcpText(JSON.stringify(list));
    },
  },
};

const CODES = { 成都: "CDW", 西安: "XAY", 济南: "JNK", 上海: "SHH" };
const CHINA_TRAINS = {
  CDWXAY: `G2204(实际车次train_no: 76000G220400) 成都东(telecode: ICW) -> 西安北(telecode: EAY) 09:00 -> 12:15 历时：03:15
- 商务座: 剩余3张票 828元
- 一等座: 无票 421元
- 二等座: 有票 263元
- 无座: 有票 263元
D1922(实际车次train_no: 76000D192200) 成都东(telecode: ICW) -> 西安北(telecode: EAY) 15:30 -> 19:40 历时：04:10
- 二等座: 剩余2张票 244.5元
K546(实际车次train_no: 760000K54600) 成都西(telecode: CMW) -> 西安(telecode: XAY) 21:10 -> 08:20 历时：11:10
- 硬卧: 剩余12张票 208元
- 硬座: 无票需候补 112元`,
  JNKSHH: `G11 济南西(telecode:JGK) -> 上海虹桥(telecode:AOH) 09:25 -> 12:35 历时：03:10
- 二等座: 剩余9张票 453元
G139 济南西(telecode:JGK) -> 上海虹桥(telecode:AOH) 14:40 -> 18:55 历时：04:15
- 二等座: 有票 398元`,
};

const RAIL = {
  "get-station-code-of-citys": {
    input: { citys: z.string() },
    run({ citys }) {
      const entry = (name) =>
        CODES[name] ? { station_code: CODES[name], station_name: name } : { error: "未检索到城市。" };
      return mcpText(JSON.stringify(Object.fromEntries(citys.split("|").map((name) => [name, entry(name)]))));
    },
  },
  "get-tickets": {
    input: { date: z.iso.date(), fromStation: z.string().length(3), toStation: z.string().length(3) },
    run({ fromStation, toStation }) {
      if (fromStation === "SHH") return mcpText("Error: get tickets data failed. ");
      const trains = CHINA_TRAINS[fromStation + toStation];
      return mcpText(
        trains ? `车次 | 出发站 -> 到达站 | 出发时间 -> 到达时间 | 历时\n${trains}\n` : "没有查询到相关车次信息",
      );
    },
  },
};

/** `settings` go online with EVERY source pointed at loopback: those not listed above answer 404. */
export async function startTicketSellers(kiwiShape: keyof typeof KIWI = "current") {
  const [web, kiwi, rail] = await Promise.all([
    startStandIn({ TRANSITOUS_URL: plan, TICKETMASTER_URL: events }),
    startMcpServer({ "search-flight": KIWI[kiwiShape] }),
    startMcpServer(RAIL, { oneSession: true }),
  ]);
  const settings = {
    ...web.settings,
    ...{ CARAVAN_OFFLINE: "0", KIWI_MCP_URL: kiwi.url, RAIL_12306_MCP_URL: rail.url, TICKETMASTER_KEY: "ticket-key" },
  };
  return { settings, web, kiwi, rail, stop: () => Promise.all([web.stop(), kiwi.stop(), rail.stop()]) };
}
