import type { Dispatcher } from "undici";
import type { Config } from "../../config.ts";

/** For DNS, TCP and TLS together. Node's own 250 ms for each of a host's addresses is too little across an ocean. */
const CONNECT = { timeout: 8000, autoSelectFamilyAttemptTimeout: 2500 };

const dispatchers = new Map<string, Dispatcher>();

/** The way out: a service's own proxy, or HTTPS_PROXY for all that NO_PROXY does not name, or none. */
export async function routeOut({ HTTPS_PROXY, NO_PROXY }: Config, proxy?: string): Promise<Dispatcher> {
  const { Agent, EnvHttpProxyAgent, ProxyAgent } = await import("undici");
  const open = () => {
    if (proxy) return new ProxyAgent(proxy);
    if (!HTTPS_PROXY) return new Agent({ connect: CONNECT });
    return new EnvHttpProxyAgent({ httpProxy: "", httpsProxy: HTTPS_PROXY, noProxy: NO_PROXY, connect: CONNECT });
  };
  const route = JSON.stringify([proxy, HTTPS_PROXY, NO_PROXY]);
  const dispatcher = dispatchers.get(route) ?? open();
  dispatchers.set(route, dispatcher);
  return dispatcher;
}
