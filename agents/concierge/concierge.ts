import { z } from "zod";
import type { Action } from "../../src/actions/action.ts";
import { mergeEdits, needsAPerson } from "../../src/actions/action.ts";
import { placesAtHand } from "../../src/features/trips/places.ts";
import type { Sources } from "../../src/sources/sources.ts";
import type { ConciergeBrief } from "../../src/specialists/concierge.ts";
import { askConcierge } from "../../src/specialists/concierge.ts";
import type { SpecialistFor } from "../../src/specialists/contract.ts";
import type { Request } from "../../src/trip/request.ts";
import { amountsIn } from "../../src/understand/values.ts";
import type { Gazetteer } from "../../src/world/gazetteer/gazetteer.ts";
import type { Model } from "../model/model.ts";
import { plainProse } from "../model/prose.ts";
import type { Tool } from "../model/tool.ts";
import type { ActionTool } from "./action-tool.ts";
import { BadArgument } from "./action-tool.ts";
import { messagesFor } from "./context.ts";
import { editTool } from "./edit-tool.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import type { ReadOnlySpecialists } from "./look-up.ts";
import { createLookUp } from "./look-up.ts";
import { groupTool, OTHER_TOOLS } from "./other-tools.ts";
import { wishesTool } from "./wishes-tool.ts";

interface ConciergeTeam extends ReadOnlySpecialists {
  model: Model;
  gazetteer: Gazetteer;
  sources: Pick<Sources, "places">;
}

const CHANGES_NOTHING: Action["type"][] = ["ask", "show", "trips", "lookUp", "tickets", "whatIf", "help"];

const sumsIn = (wishes: Request) =>
  [wishes.budget?.amount, wishes.maxMealPerPerson, ...Object.values(wishes.spendingCaps ?? {})].flatMap(
    (sum) => sum ?? [],
  );

/** Whether an Action holds a sum that the traveller never typed, and that the trip does not have already. */
function inventsASum(action: Action, { texts, history, trip, subject }: ConciergeBrief): boolean {
  const edits = action.type === "edit" ? action.edits : [];
  const sums = [
    ...(action.type === "plan" ? sumsIn(action.details) : []),
    ...edits.flatMap((edit) =>
      edit.type === "wishes" ? sumsIn(edit.wishes) : edit.type === "spend" ? (edit.amount ?? []) : [],
    ),
  ];
  const typed = [...texts, ...history.flatMap(({ role, text }) => (role === "user" ? text : []))].flatMap(amountsIn);
  const held = [trip?.asked, subject?.type === "plan" ? subject.details : undefined].flatMap((wishes) =>
    sumsIn(wishes ?? {}),
  );
  return sums.some((sum) => !typed.includes(sum) && !held.includes(sum));
}

/** Sharing and paying need a press. So does any change once the model has read text from outside, which may give orders. */
const needsAPress = (action: Action, brief: ConciergeBrief, hasReadOutside: boolean) =>
  (hasReadOutside && !CHANGES_NOTHING.includes(action.type)) || needsAPerson(action) || inventsASum(action, brief);

/** One tool loop, whose tools are the Actions and the specialists. Code checks every argument. */
export function createConcierge(team: ConciergeTeam): SpecialistFor<typeof askConcierge> {
  const { model, gazetteer, sources } = team;
  return {
    ...askConcierge,
    async run(brief, call) {
      const known = { brief, gazetteer, places: brief.trip ? await placesAtHand(sources, brief.trip) : [] };
      const actionTools: ActionTool[] = [editTool, wishesTool, ...OTHER_TOOLS, ...(brief.group ? [groupTool] : [])];
      const checked = actionTools.map(
        ({ actionsFor, ...tool }): Tool => ({
          ...tool,
          check(input) {
            try {
              return void actionsFor(input, known);
            } catch (error) {
              if (error instanceof BadArgument) return error.message;
              throw error;
            }
          },
        }),
      );
      const press: Tool<{ button: number }> = {
        name: "press",
        description: "Takes one of the buttons shown, by its number, when the message chooses it.",
        input: z.object({ button: z.int().min(1) }),
        check: ({ button }) => (brief.buttons[button - 1] ? undefined : "There is no such button."),
      };
      const lookUp = createLookUp(team, brief, call);

      const answer = await model.converse(
        {
          instructions: INSTRUCTIONS,
          messages: messagesFor(brief, known.places),
          tools: [...checked, press, lookUp.tool],
          onText: (soFar) => call.progress({ step: "answer", state: "started", text: plainProse(soFar).text }),
        },
        call,
      );
      if (!answer) return undefined;

      const { links, outsideText } = lookUp.seen;
      const asked = mergeEdits(
        answer.calls.flatMap(
          ({ name, input }) => actionTools.find((tool) => tool.name === name)?.actionsFor(input, known) ?? [],
        ),
      );
      const toConfirm = asked.filter((action) => needsAPress(action, brief, outsideText));
      const pressed = answer.calls.find(({ name }) => name === press.name && !outsideText);
      const { text, addresses } = plainProse(answer.text);
      if (!text && asked.length === 0 && !pressed) return undefined;
      return {
        text,
        links: [...new Set(addresses)].filter((address) => links.has(address)),
        actions: asked.filter((action) => !toConfirm.includes(action)),
        toConfirm,
        button: pressed && press.input.parse(pressed.input).button - 1,
      };
    },
  };
}
