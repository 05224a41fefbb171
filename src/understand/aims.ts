import type { Action } from "../actions/action.ts";
import type { Edit } from "../actions/edit.ts";

const AIM_OF: Partial<Record<Edit["type"], string>> = {
  spend: "budget",
  party: "adults",
  shift: "startDate",
  length: "days",
};

/** What some Actions are about, for telling whether two say one thing twice, as in "too dear, make it cheaper". */
export function aimsOf(actions: Action[]): string[] {
  return actions.flatMap((action) => {
    if (action.type !== "edit") return action.type;
    return action.edits.flatMap((edit) => {
      if (edit.type === "wishes")
        return Object.keys(edit.wishes).flatMap((key) =>
          key === "children" ? "adults" : key === "stay" ? [key, "hotel", "budget"] : key,
        );
      if (edit.type === "hotel") return ["hotel", ...(edit.step ? ["budget"] : [])];
      const places = ["stop" in edit && edit.stop, "place" in edit && edit.place].filter(
        (one) => typeof one === "string",
      );
      return AIM_OF[edit.type] ?? (places.length > 0 ? places : `${edit.type} ${"day" in edit && edit.day}`);
    });
  });
}
