import { remoteSpecialist } from "../../agents/remote/specialist.ts";
import type { Config } from "../../src/config.ts";
import type { Contract } from "../../src/specialists/contract.ts";
import { orderTickets } from "../../src/specialists/orders.ts";
import { findTickets } from "../../src/specialists/tickets.ts";
import { getWeather } from "../../src/specialists/weather.ts";

/** The specialists that the operator has replaced with remote agents. The others are undefined. */
export function remoteAgents({ config }: { config: Config }) {
  const remote = <Input, Output>(terms: Contract<Input, Output>, address: string | undefined, personal = false) =>
    address ? remoteSpecialist(terms, { address, token: config.A2A_REMOTE_TOKEN, personal }) : undefined;
  return {
    weather: remote(getWeather, config.A2A_WEATHER_URL),
    tickets: remote(findTickets, config.A2A_TICKETS_URL),
    orders: remote(orderTickets, config.A2A_ORDERS_URL, true),
  };
}
