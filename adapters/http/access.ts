import { createHash } from "node:crypto";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { accessOf, type Config } from "../../src/config.ts";
import { SIGNING_IN, signInPage } from "./sign-in.ts";

/** `c.get("caller")` is `local`, or a name for the access token that was used. Routes open to all have none. */
export type HttpEnv = { Variables: { caller: string } };

const COOKIE = "caravan_access";
const COOKIE_DAYS = 90;
/** Opening any page with this parameter moves the token into a cookie. */
const SIGN_IN = "access_token";
const OPEN_TO_ALL = /^\/(healthz$|t\/|telegram\/webhook$)/;
const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i;

export const needsToken = (config: Config): boolean => Boolean(config.PUBLIC_URL) || !LOOPBACK.test(config.HOST);

/** Comparing digests takes a time that says nothing about the token. */
const nameOf = (token: string) => `token-${createHash("sha256").update(token).digest("hex").slice(0, 32)}`;

/** A browser says which site a request comes from. Other clients say nothing, and carry no one else's cookie. */
function isFromAnotherSite(c: Context, config: Config): boolean {
  const origin = c.req.header("origin");
  if (origin === undefined) return false;
  const ownHosts = [c.req.header("host"), config.PUBLIC_URL && new URL(config.PUBLIC_URL).host];
  return !URL.canParse(origin) || !ownHosts.includes(new URL(origin).host);
}

export const cookieOptions = (config: Config, days: number) =>
  ({
    httpOnly: true,
    sameSite: "Lax",
    secure: config.PUBLIC_URL?.startsWith("https:"),
    maxAge: days * 86_400,
  }) as const;

function signIn(c: Context, config: Config, token: string): Response {
  setCookie(c, COOKIE, token, cookieOptions(config, COOKIE_DAYS));
  const target = new URL(c.req.url);
  target.searchParams.delete(SIGN_IN);
  target.searchParams.delete(SIGNING_IN);
  // A path that began with two slashes would be read as another site's address.
  return c.redirect(target.pathname.replace(/^\/+/, "/") + target.search, 303);
}

/** On loopback, only this machine's own pages and programs get in. Elsewhere, only holders of an access token. */
export function guardAccess(config: Config): MiddlewareHandler<HttpEnv> {
  function callerWith(offered?: string): string | undefined {
    const access =
      offered && config.CARAVAN_ACCESS_TOKENS.map(accessOf).find(({ token }) => nameOf(token) === nameOf(offered));
    return access ? nameOf(access.firstToken) : undefined;
  }

  return async (c, next) => {
    const isLocal = !needsToken(config);
    // A hostile site can point its own name at 127.0.0.1, but the Host header still gives it away.
    if (isLocal && !LOOPBACK.test((c.req.header("host") ?? "").replace(/:\d+$/, ""))) {
      return c.text("Caravan answers only to localhost. To serve another name, set PUBLIC_URL.", 403);
    }
    if (!isLocal && OPEN_TO_ALL.test(c.req.path)) return next();
    if (isFromAnotherSite(c, config)) return c.text("Requests from other sites are refused.", 403);

    const isSigningIn = c.req.method === "POST" && c.req.query(SIGNING_IN) !== undefined;
    const inAddress = c.req.method === "GET" ? c.req.query(SIGN_IN) : undefined;
    const offered = isSigningIn ? new URLSearchParams(await c.req.text()).get("token")?.trim() : inAddress;
    if (offered && callerWith(offered)) return signIn(c, config, offered);
    const token = c.req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1] ?? getCookie(c, COOKIE);
    const caller = callerWith(token);
    if (isSigningIn || (!caller && !isLocal)) {
      c.header("WWW-Authenticate", "Bearer");
      if (c.req.header("accept")?.includes("text/html")) return signInPage(c, offered !== undefined);
      const advice = `This needs one of CARAVAN_ACCESS_TOKENS: as a bearer token, or open /?${SIGN_IN}=TOKEN once.`;
      return c.text(advice, 401);
    }
    c.set("caller", caller ?? "local");
    return next();
  };
}
