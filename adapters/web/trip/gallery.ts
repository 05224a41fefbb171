import { html } from "hono/html";
import type { Photo } from "../../../src/specialists/photos.ts";
import { link, type Markup } from "../markup.ts";

export const gallery = (photos: Photo[]): Markup =>
  html`${photos.map(
    ({ url, name, credit, page }) =>
      html`<figure><img src="${url}" alt="" loading="lazy"><figcaption><b>${name}</b>${link(page, credit)}</figcaption></figure>`,
  )}`;
