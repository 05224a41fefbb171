import { crc32, deflateSync } from "node:zlib";

const COLOURS = 256;
const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");

/** Colours that agree in the top six bits of each channel count as one shade. */
const SHADES = 1 << 18;
const shadeOf = (pixel: number) => ((pixel >> 2) & 0x3f) | ((pixel >> 4) & 0xfc0) | ((pixel >> 6) & 0x3f000);

/** Kept between pictures, since memory outside the heap is given back late. */
const areas = new Uint32Array(SHADES);
const colours = new Uint32Array(SHADES);
const indexes = new Uint8Array(SHADES);

/** The shades that occur. Each is shown as the colour of its longest runs, so that a flat area keeps its own. */
function survey(pixels: Uint32Array): number[] {
  const shades: number[] = [];
  areas.fill(0);
  for (let start = 0, end = 0; start < pixels.length; start = end) {
    const pixel = pixels[start] ?? 0;
    while (end < pixels.length && pixels[end] === pixel) end++;
    const shade = shadeOf(pixel);
    const area = areas[shade] ?? 0;
    if (area === 0) shades.push(shade);
    if (end - start > Math.min(area, 16)) colours[shade] = pixel;
    areas[shade] = area + end - start;
  }
  return shades;
}

function distance(a: number, b: number): number {
  const red = (a & 255) - (b & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = ((a >> 16) & 255) - ((b >> 16) & 255);
  return red * red + 2 * green * green + blue * blue;
}

/** Each entry in turn goes to the shade that is worst served, counting its area. It leaves the choices in `indexes`. */
function choosePalette(shades: number[]): Buffer {
  const palette = Buffer.alloc(3 * COLOURS);
  const own = Int32Array.from(shades, (shade) => colours[shade] ?? 0);
  const weights = Float64Array.from(shades, (shade) => areas[shade] ?? 0);
  const errors = new Int32Array(shades.length).fill(2 ** 30);
  for (let index = 0, chosen = 0; index < COLOURS; index++) {
    const colour = own[chosen] ?? 0;
    palette.writeUIntLE(colour & 0xffffff, 3 * index, 3);
    for (let at = 0, worst = 0; at < own.length; at++) {
      let error = distance(own[at] ?? 0, colour);
      if (error < (errors[at] ?? 0)) {
        errors[at] = error;
        indexes[shades[at] ?? 0] = index;
      } else error = errors[at] ?? 0;
      const harm = error * (weights[at] ?? 0);
      if (harm <= worst) continue;
      worst = harm;
      chosen = at;
    }
  }
  return palette;
}

/** Each row begins with the byte for no filter. They take the place of the pixels, of which they need a quarter. */
function rowsOf(pixels: Uint32Array, width: number, height: number): Uint8Array {
  const rows = new Uint8Array(pixels.buffer, pixels.byteOffset, (width + 1) * height);
  for (let y = 0; y < height; y++) {
    for (let start = y * width, end = start, last = start + width; start < last; start = end) {
      const pixel = pixels[start] ?? 0;
      while (end < last && pixels[end] === pixel) end++;
      const index = indexes[shadeOf(pixel)] ?? 0;
      if (end - start > 16) rows.fill(index, start + y + 1, end + y + 1);
      else for (let at = start; at < end; at++) rows[at + y + 1] = index;
    }
    rows[y * (width + 1)] = 0;
  }
  return rows;
}

function chunk(type: string, data: Uint8Array): Buffer {
  const whole = Buffer.alloc(data.length + 12);
  whole.writeUInt32BE(data.length);
  whole.write(type, 4);
  whole.set(data, 8);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), data.length + 8);
  return whole;
}

/**
 * Opaque RGBA pixels as a PNG of 256 colours. A map is stored, copied and uploaded several times, and this makes it a
 * third of the size. General quantisers take longer than the whole drawing. It overwrites `rgba`.
 */
export function indexedPng(rgba: Uint8Array, width: number, height: number): Buffer {
  const pixels = new Uint32Array(rgba.buffer, rgba.byteOffset, width * height);
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 3, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", header),
    chunk("PLTE", choosePalette(survey(pixels))),
    chunk("IDAT", deflateSync(rowsOf(pixels, width, height), { level: 3 })),
    chunk("IEND", new Uint8Array()),
  ]);
}
