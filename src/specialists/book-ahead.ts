import { z } from "zod";
import { Place } from "../trip/place.ts";
import { IsoDate } from "../trip/time.ts";
import { contract } from "./contract.ts";
import { Answered, GuideQuestion, orNoData } from "./guide.ts";

export const BookAhead = Answered.extend({
  /** The most pressing first. */
  bookings: z.array(
    z.object({
      place: Place,
      /** The start of the visit in the plan, in local time. */
      visit: z.string().optional(),
      /** Absent where the date or the notice is not known. */
      bookBy: IsoDate.optional(),
      /** That day has come. */
      urgent: z.boolean().optional(),
    }),
  ),
});
export type BookAhead = z.infer<typeof BookAhead>;

export const listBookAhead = contract({
  name: "book_ahead",
  description:
    "Lists the sights and restaurants of a city or a plan that need a reservation, with how early and where.",
  input: GuideQuestion,
  output: orNoData(BookAhead),
});
