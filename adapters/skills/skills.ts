import { guideCard } from "../../src/render/guide/guide-card.ts";
import { plainText } from "../../src/render/plain-text.ts";
import type { findAttractions } from "../../src/specialists/attractions.ts";
import type { SpecialistFor } from "../../src/specialists/contract.ts";
import { GuideQuestion } from "../../src/specialists/guide.ts";
import type { orderTickets } from "../../src/specialists/orders.ts";
import type { planTrip } from "../../src/specialists/plan-trip.ts";
import type { findTickets } from "../../src/specialists/tickets.ts";
import type { getWeather } from "../../src/specialists/weather.ts";
import { type Limits, limited } from "./limits.ts";
import { planningSkill } from "./planning.ts";
import type { Ear } from "./sentences.ts";
import { type Sentence, type Skill, skillOf, stated } from "./skill.ts";
import { orderSkill, ticketSkill } from "./ticketing.ts";

export interface Served {
  planner: SpecialistFor<typeof planTrip>;
  weather: SpecialistFor<typeof getWeather>;
  places: SpecialistFor<typeof findAttractions>;
  tickets: SpecialistFor<typeof findTickets>;
  orders: SpecialistFor<typeof orderTickets>;
}

const aboutACity = {
  advertised: GuideQuestion.omit({ plan: true, remarks: true }),
  hear: ({ reading: { destinations, origin, startDate, endDate, month, days }, soFar }: Sentence) => ({
    ...soFar,
    ...stated({
      city: destinations?.[0] ?? origin,
      startDate,
      endDate: endDate ?? (days ? undefined : startDate),
      month,
      days,
    }),
  }),
};

export function createSkills(served: Served, surroundings: Ear & Limits): Record<keyof Served, Skill> {
  const weather = skillOf(served.weather, {
    ...aboutACity,
    examples: ["Weather in Lisbon this weekend", "北京明天天气怎么样"],
    tell: (answer, language) =>
      answer.status === "ok" ? plainText(guideCard("weather", answer, { language })) : undefined,
  });
  return {
    planner: limited(planningSkill(served.planner, surroundings), surroundings),
    weather: limited(weather, surroundings),
    places: limited(skillOf(served.places, { ...aboutACity, examples: ["What to see in Rome"] }), surroundings),
    tickets: limited(ticketSkill(served.tickets), surroundings),
    orders: limited(orderSkill(served.orders), surroundings),
  };
}
