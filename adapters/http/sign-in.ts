import type { Context } from "hono";
import { html } from "hono/html";
import { webWords } from "../../src/wording/web.ts";
import { notice, visitorLanguage } from "../web/page.ts";

/** The form posts to the address that was asked for, with this parameter, so that an invite link still leads to its room. */
export const SIGNING_IN = "signing_in";

export function signInPage(c: Context, wasWrong: boolean) {
  const words = webWords[visitorLanguage(c)].signIn;
  return notice(
    c,
    401,
    words.title,
    html`<p class="quiet">${words.about}</p>
    <form method="post" action="?${SIGNING_IN}">
      <label>${words.token}<input name="token" type="password" autocomplete="current-password" required autofocus></label>
      ${wasWrong && html`<p class="warning" role="alert">${words.wrong}</p>`}
      <button class="button primary">${words.submit}</button>
    </form>`,
  );
}
