import { find } from "./dom.js";

/** @typedef {import("../../../src/render/map/areas.ts").Marker} Marker */
/** @typedef {ReturnType<typeof pinOf>} Pin */

const PIN_PX = 26;
const SPREADING_ROUNDS = 12;
const glyphs = find("#glyphs", HTMLTemplateElement).content;

/** Built from elements, because Leaflet would read a string as markup. @param {Marker} marker */
export function pinOf({ kind, colour, number, label, lat, lon, weight }) {
  const pin = Object.assign(document.createElement("span"), { className: `pin ${kind}` });
  pin.style.setProperty("--day", colour);
  pin.append(glyphs.querySelector(`[data-kind="${kind}"] svg`)?.cloneNode(true) ?? String(number ?? ""));
  const name = Object.assign(document.createElement("span"), { className: "name", textContent: label });
  const html = Object.assign(document.createElement("div"), { className: "holder" });
  html.append(pin, name);
  const icon = L.divIcon({ html, className: "marker", iconSize: [PIN_PX, PIN_PX] });
  const marker = L.marker([lat, lon], {
    icon,
    title: label,
    riseOnHover: true,
    zIndexOffset: number ? 200 - number : 0,
  });
  return { marker, holder: html, pin, name, weight };
}

/** Pins that would hide each other step apart. @param {Pin[]} pins @param {L.Map} map */
export function spread(pins, map) {
  const spots = pins.map(({ marker, holder }, index) => {
    const home = map.project(marker.getLatLng());
    // Two pins on one spot need a direction to part in.
    return { holder, home, at: home.add([Math.cos(index) / 100, Math.sin(index) / 100]) };
  });
  const pairs = spots.flatMap((one, index) => spots.slice(0, index).map((other) => ({ one, other })));
  for (let round = 0; round < SPREADING_ROUNDS; round++) {
    for (const { one, other } of pairs) {
      const apart = one.at.distanceTo(other.at);
      if (apart >= PIN_PX - 3) continue;
      const step = one.at.subtract(other.at).multiplyBy((PIN_PX - 3 - apart) / apart / 2);
      [one.at, other.at] = [one.at.add(step), other.at.subtract(step)];
    }
  }
  for (const { holder, home, at } of spots) holder.style.translate = `${at.x - home.x}px ${at.y - home.y}px`;
}

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * Each name takes the first free side of its pin. One with no room shows on hover or focus.
 * @param {Pin[]} pins
 * @param {HTMLElement} container
 */
export function arrangeNames(pins, container) {
  const frame = container.getBoundingClientRect();
  const obstacles = [...pins.map(({ pin }) => pin), ...container.querySelectorAll(".leaflet-control")];
  const taken = obstacles.map((element) => element.getBoundingClientRect());
  for (const { name } of pins.toSorted((a, b) => b.weight - a.weight)) {
    const side = ["right", "left", "below", "above"].find((side) => {
      name.dataset.side = side;
      const box = name.getBoundingClientRect();
      const isInside =
        box.left > frame.left && box.right < frame.right && box.top > frame.top && box.bottom < frame.bottom;
      return isInside && !taken.some((other) => overlap(box, other));
    });
    name.dataset.side = side ?? "none";
    if (side) taken.push(name.getBoundingClientRect());
  }
}
