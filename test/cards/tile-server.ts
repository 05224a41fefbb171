import { createServer } from "node:http";
import { createCanvas } from "@napi-rs/canvas";
import { PNG } from "pngjs";
import { Random } from "../../src/planner/search/random.ts";

/** A tile about as busy as a real city's, in a blue that no other part of a map has. */
export function streetTile(seed: number): Buffer {
  const source = new Random(seed);
  const random = () => source.next();
  const canvas = createCanvas(256, 256);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#aad3df";
  pen.fillRect(0, 0, 256, 256);
  for (let street = 0; street < 70; street++) {
    const [x, y] = [random() * 256, random() * 256];
    pen.strokeStyle = ["#ffffff", "#fcd6a4", "#bbbbbb"][street % 3];
    pen.lineWidth = 1 + (street % 4);
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(x + random() * 160 - 80, y + random() * 160 - 80);
    pen.stroke();
  }
  return PNG.sync.write(Object.assign(new PNG(), { width: 256, height: 256, data: canvas.data() }), { colorType: 2 });
}

/** Stands in for OpenStreetMap's tile server, and refuses what its policy forbids. */
export async function startTileServer() {
  const tile = streetTile(1);
  const stand = { asked: [], url: "", answer: (response) => response.end(tile), close: () => {} };
  const server = createServer((request, response) => {
    stand.asked.push(request.url);
    const [z, x, y] = /^\/(\d+)\/(\d+)\/(\d+)\.png$/.exec(request.url)?.slice(1).map(Number) ?? [];
    if (!(z <= 19 && x < 2 ** z && y < 2 ** z)) return response.writeHead(404).end();
    const isNamed = /^caravan/i.test(request.headers["user-agent"] ?? "");
    if (!isNamed || /no-cache/.test(request.headers["cache-control"] ?? "")) return response.writeHead(403).end();
    stand.answer(response.setHeader("content-type", "image/png"));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  stand.url = `http://127.0.0.1:${server.address().port}`;
  stand.close = () => server.close().closeAllConnections();
  return stand;
}
