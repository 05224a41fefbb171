import { z } from "zod";
import { IsoDate } from "../trip/time.ts";
import { Reading } from "../understand/reading.ts";
import { contract } from "./contract.ts";

export const readFurther = contract({
  name: "read_further",
  description: "Adds to the rules' reading of a message what they left unread. What they did read stays as it is.",
  input: z.object({ text: z.string(), today: IsoDate, reading: Reading }),
  output: Reading,
});
