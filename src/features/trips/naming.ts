import type { ActionOf } from "../../actions/action.ts";
import { textCard } from "../../chat/card.ts";
import { awaitAnswer } from "../../conversation/dialogue.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { dotted } from "../../render/describe.ts";
import { tripCalled } from "../../understand/trip-meant.ts";
import { tripWords } from "../../wording/trips.ts";
import { organises } from "./access.ts";
import type { Trips } from "./card.ts";
import { actionButton, nameTrip, shelfOf, tripOf } from "./store.ts";

const LONGEST_NAME = 60;

export function createNaming(trips: Trips): Feature {
  trips.extend({
    async card(turn, { id }, card) {
      const name = (await shelfOf(turn)).entries.find((entry) => entry.id === id)?.name;
      return name ? { ...card, title: dotted(name, card.title) } : card;
    },
  });

  async function rename(
    turn: Turn,
    { trip: id, name: said = "", which }: Omit<ActionOf<"rename">, "type">,
  ): Promise<void> {
    const words = tripWords[turn.language];
    const other = which && tripCalled(which, (await shelfOf(turn)).entries);
    if (which && !other) return turn.reply(textCard(words.noneCalled(which)));
    const trip = await tripOf(turn, other ?? id);
    if (!trip) return;
    if (!(await organises(turn, trip))) return turn.whisper(textCard(words.organiserOnly));
    const name = said.replace(/\s+/g, " ").trim();
    if (!name || name.length > LONGEST_NAME) {
      await awaitAnswer(turn, "tripName", trip.id);
      return turn.reply({
        ...textCard(...(name ? [words.nameTooLong(LONGEST_NAME)] : []), words.whatName),
        expectsReply: true,
      });
    }
    await nameTrip(turn, trip.id, name);
    await trips.redraw(turn, trip.id);
    turn.reply(textCard(words.named(name)));
  }

  const { en, zh } = tripWords;
  return {
    actions: { rename },
    answers: {
      async tripName(turn, name, trip) {
        await rename(turn, { trip, name });
        return true;
      },
    },
    commands: [
      {
        name: "rename",
        description: { en: en.renameCommand, zh: zh.renameCommand },
        response: "public",
        options: [{ name: "name", type: "text", description: { en: en.nameOption, zh: zh.nameOption } }],
        handle: (turn, { text }) => turn.submit({ type: "rename", name: text.slice(0, LONGEST_NAME + 1) }),
      },
    ],
    buttons: [actionButton("trip-name", "public", (trip) => ({ type: "rename", trip }))],
  };
}
