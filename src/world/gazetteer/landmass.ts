import type { Point } from "../../trip/geo.ts";

type Box = [landmass: string, south: number, north: number, west: number, east: number];

const EURASIA = "eurasia";

/** Parts of a country that its main roads do not reach. The first box that holds a point names it. */
const ISLANDS: Record<string, Box[]> = {
  AR: [["tierra-del-fuego", -56, -52.7, -68.7, -63]],
  AU: [["tasmania", -44, -40.4, 144, 149]],
  CA: [
    ["vancouver-island", 48.2, 49.25, -126, -123.3],
    ["vancouver-island", 49.25, 50.9, -128.6, -124.6],
    ["newfoundland", 46.5, 51.4, -59.5, -52],
  ],
  CL: [["easter-island", -28, -26, -110, -109]],
  CN: [
    ["hainan", 18, 20.15, 108.5, 111.2],
    ["putuo", 29.97, 30.04, 122.365, 122.42],
  ],
  CO: [["san-andres", 12, 14, -82, -81]],
  DK: [["bornholm", 54.9, 55.4, 14.6, 15.2]],
  EC: [["galapagos", -2, 1, -92, -89]],
  EE: [["saaremaa", 57.8, 59.1, 21.7, 23.4]],
  ES: [
    ["mallorca", 39.2, 40, 2.3, 3.5],
    ["menorca", 39.7, 40.1, 3.7, 4.4],
    ["ibiza", 38.8, 39.2, 1.1, 1.7],
    ["lanzarote", 28.82, 29.3, -13.9, -13.4],
    ["fuerteventura", 28, 28.8, -14.6, -13.8],
    ["gran-canaria", 27.7, 28.2, -15.9, -15.3],
    ["tenerife", 27.9, 28.6, -16.95, -16.1],
    ["la-palma", 28.4, 28.9, -18.1, -17.7],
    ["la-gomera", 28, 28.3, -17.4, -17],
    ["africa", 35, 35.95, -5.5, -2.8],
  ],
  FR: [["corsica", 41.3, 43.1, 8.4, 9.7]],
  GB: [
    ["ireland", 54, 55.3, -8.3, -5.4],
    ["orkney", 58.7, 59.5, -3.5, -2.3],
    ["shetland", 59.5, 61, -2, -0.6],
    ["lewis", 57.7, 58.6, -7.3, -6.1],
    ["wight", 50.55, 50.77, -1.53, -1.06],
  ],
  GR: [
    ["crete", 34.8, 35.7, 23.4, 26.4],
    ["rhodes", 35.8, 36.5, 27.6, 28.3],
    ["corfu", 39.3, 39.85, 19.6, 20.13],
    ["zakynthos", 37.6, 37.95, 20.6, 21],
    ["kefalonia", 38, 38.5, 20.3, 20.82],
    ["santorini", 36.3, 36.5, 25.3, 25.5],
    ["scattered", 35.3, 37.95, 24.15, 30],
    ["scattered", 37.95, 40.6, 24.4, 27],
    ["scattered", 39.05, 39.25, 23.38, 24],
  ],
  HR: [
    ["hvar", 43.1, 43.23, 16.35, 17.15],
    ["brac", 43.25, 43.4, 16.4, 16.85],
    ["korcula", 42.88, 42.97, 16.6, 17.15],
  ],
  ID: [
    ["bali", -8.9, -8.05, 114.43, 115.72],
    ["lombok", -9, -8.2, 115.8, 116.73],
    ["java", -8.9, -5.9, 105.1, 114.43],
    ["scattered", 0.5, 1.3, 103.3, 104.8],
    ["scattered", -3.4, -1.5, 105.1, 108.4],
    ["sumatra", -5.9, 6, 95, 106],
    ["borneo", -4.3, 4.5, 108.7, 118.6],
    ["sulawesi", -5.8, 1.9, 118.7, 125.3],
  ],
  IN: [["andaman", 6, 14, 92, 94]],
  IT: [
    ["sicily", 36.6, 38.32, 12.3, 15.6],
    ["sardinia", 38.8, 41.3, 8.1, 9.9],
    ["capri", 40.52, 40.57, 14.18, 14.28],
    ["ischia", 40.68, 40.77, 13.84, 13.98],
    ["elba", 42.7, 42.88, 10.08, 10.46],
  ],
  JP: [
    ["okinawa", 26, 26.9, 127.6, 128.4],
    ["scattered", 20, 30.9, 122, 143],
  ],
  KR: [["jeju", 33.1, 33.6, 126.1, 127]],
  MX: [
    ["cozumel", 20.25, 20.6, -87.03, -86.7],
    ["baja-california-sur", 22.8, 26.1, -112.5, -109.4],
  ],
  MY: [
    ["borneo", 0.8, 7.5, 109, 119.5],
    ["langkawi", 6.15, 6.5, 99.6, 99.95],
  ],
  NZ: [
    ["south-island", -47, -40.4, 166, 174.4],
    ["north-island", -41.7, -34, 172, 179],
  ],
  PH: [
    ["busuanga", 11.9, 12.35, 119.85, 120.4],
    ["palawan", 8.3, 11.5, 117, 119.8],
    ["scattered", 12.1, 13.53, 120.2, 122.15],
    ["luzon", 12.6, 18.7, 119.7, 124.2],
    ["cebu", 9.9, 11.3, 123.6, 124.07],
    ["mindanao", 5.5, 9, 121.8, 126.7],
  ],
  PT: [
    ["madeira", 32.6, 32.9, -17.3, -16.6],
    ["sao-miguel", 37.6, 38, -25.9, -25.1],
    ["scattered", 30, 40, -32, -16],
  ],
  RU: [["sakhalin", 45.8, 54.5, 141.6, 145]],
  SE: [["gotland", 56.9, 58, 18, 19.4]],
  TH: [
    ["samui", 9.4, 9.6, 99.9, 100.1],
    ["scattered", 9.65, 10.15, 99.8, 100.1],
  ],
  TW: [["scattered", 23, 27, 118, 119.99]],
  TZ: [
    ["zanzibar", -6.5, -5.7, 39.17, 39.6],
    ["pemba", -5.5, -4.85, 39.6, 39.9],
  ],
  US: [
    ["oahu", 21.2, 21.75, -158.3, -157.6],
    ["maui", 20.55, 21.05, -156.72, -155.95],
    ["hawaii", 18.9, 20.3, -156.1, -154.8],
    ["scattered", 18, 23, -161, -154],
    ["juneau", 56, 58.7, -136, -132],
  ],
  VN: [["phu-quoc", 9.9, 10.5, 103.8, 104.1]],
};

/** Fixed links count as land, so Britain is in Eurasia. Finland and South Korea are reached by sea or air. */
const MAINLANDS: Record<string, string> = {
  [EURASIA]: `AD AE AF AL AM AT AZ BA BD BE BG BH BT BY CH CN CZ DE DK EE ES FR GB GE GI GR HK HR HU IL IN IQ IR IT JO KG
    KH KP KW KZ LA LB LI LT LU LV MC MD ME MK MM MN MO MY NL NO NP OM PK PL PS PT QA RO RS RU SA SE SG SI SK SM SY TH TJ
    TM TR UA UZ VA VN XK YE`,
  africa: `AO BF BI BJ BW CD CF CG CI CM DJ DZ EG EH ER ET GA GH GM GN GW KE LR LS LY MA ML MR MW MZ NA NE NG RW SD SL SN
    SO SS SZ TD TG TN TZ UG ZA ZM ZW`,
  "north-america": "BZ CA CR GT HN MX NI PA SV US",
  "south-america": "AR BO BR CL CO EC GF GY PE PY SR UY VE",
  ireland: "IE",
  hispaniola: "DO HT",
  borneo: "BN",
  scattered: "BS CV FJ FM GL GQ ID KI KM MH MV NZ PF PG PH SB SC TO TT VI VU",
};

const mainlandOf = new Map(
  Object.entries(MAINLANDS).flatMap(([landmass, countries]) =>
    countries.split(/\s+/).map((country) => [country, landmass] as const),
  ),
);

/** Two places with the same answer can be joined by road or rail. */
export function landmassOf({ lat, lon }: Point, country: string): string {
  const island = ISLANDS[country]?.find(
    ([, south, north, west, east]) => lat >= south && lat <= north && lon >= west && lon <= east,
  );
  const landmass = island?.[0] ?? mainlandOf.get(country) ?? country;
  // Among many small islands, only near neighbours are taken to share one.
  return landmass === "scattered" ? `${country} ${lat.toFixed(1)} ${lon.toFixed(1)}` : landmass;
}
