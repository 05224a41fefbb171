import type { Feature } from "../../conversation/feature.ts";
import { balanceFeature } from "./balance.ts";
import { dateFeatures } from "./dates.ts";
import type { GroupDependencies, Hall } from "./hall.ts";
import { createLinkTask, limitsFeature } from "./limits.ts";
import { memberFeatures } from "./members.ts";
import { menuFeature } from "./menu.ts";
import { paymentsFeature } from "./payments.ts";
import { createRecountTask, createUpdateTask, planningFeature } from "./planning.ts";
import { proposalsFeature } from "./proposals.ts";
import { createSurveyTask } from "./survey.ts";
import { tripCardFeature } from "./trip-card.ts";
import { voteFeatures } from "./vote.ts";
import { wishFeatures } from "./wishes.ts";

/** From "we should go somewhere" to settling up. */
export function groupFeatures(dependencies: GroupDependencies): Feature[] {
  const hall: Hall = { ...dependencies, tasks: () => tasks };
  const tasks: ReturnType<Hall["tasks"]> = {
    link: createLinkTask(hall),
    survey: createSurveyTask(hall),
    recount: createRecountTask(hall),
    update: createUpdateTask(hall),
  };
  return [
    ...memberFeatures(hall),
    ...dateFeatures(hall),
    ...voteFeatures(hall),
    ...wishFeatures(hall),
    ...[limitsFeature, planningFeature, tripCardFeature, menuFeature, proposalsFeature].map((create) => create(hall)),
    paymentsFeature(hall),
    balanceFeature(hall),
    { tasks: Object.values(tasks) },
  ];
}
