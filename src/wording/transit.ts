import { catalogue } from "./catalogue.ts";
import { counted } from "./itinerary.ts";

/** Getting across town. */
export const transitWords = catalogue(
  {
    mode: { metro: "Metro", tram: "Tram", rail: "Train", ferry: "Ferry" },
    /** For a line that is known by a bare number or letter. */
    line: {
      metro: (code: string) => `Line ${code}`,
      tram: (code: string) => `Tram ${code}`,
      rail: (code: string) => `Train ${code}`,
      ferry: (code: string) => `Ferry ${code}`,
    },
    ride: (line: string, from: string, to: string, stops: number) =>
      `${line} from ${from} to ${to}, ${counted(stops, "stop")}`,
    bus: "Bus",
    busGuessed: "No known line goes there: the time is an estimate, so check for a bus",
    nearestStation: (name: string) => `Nearest station: ${name}`,
    lastTrains: (time: string) => `Last trains usually leave around ${time}; check the time, or take a taxi`,
  },
  {
    mode: { metro: "地铁", tram: "有轨电车", rail: "市郊铁路", ferry: "轮渡" },
    line: {
      metro: (code) => (/\d$/.test(code) ? `${code}号线` : `${code}线`),
      tram: (code) => `有轨电车${code}路`,
      rail: (code) => `${code}线`,
      ferry: (code) => `轮渡${code}线`,
    },
    ride: (line, from, to, stops) => `${line}：${from} → ${to}，${stops}站`,
    bus: "公交车",
    busGuessed: "没有已知线路可达，时间为估算，请查询公交",
    nearestStation: (name) => `最近车站：${name}`,
    lastTrains: (time) => `末班车通常在${time}前后，请确认时间或改为打车`,
  },
);
