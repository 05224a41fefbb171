import type { ActionOf } from "../../actions/action.ts";
import { textCard } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { conversationWords } from "../../wording/conversation.ts";
import { groupIn } from "../trips/access.ts";
import { claimsFeature } from "./claims.ts";
import type { GroupContext, GroupDependencies } from "./context.ts";
import { datesFeature, fixedDates, freeDates } from "./dates.ts";
import { createLinkTask, limitsFeature } from "./limits.ts";
import { repost } from "./live.ts";
import { createMembers, friend, homeTown } from "./members.ts";
import { menuFeature } from "./menu.ts";
import { createBalance } from "./money/balance.ts";
import { billsFeature } from "./money/bills.ts";
import { createPayments } from "./money/payments.ts";
import { noteOwnJourney } from "./own-journeys.ts";
import { planIt, planningFeature, recounting } from "./planning.ts";
import { pollsFeature } from "./polls.ts";
import { proposalsFeature } from "./proposals.ts";
import { restore } from "./succession.ts";
import { createSurveyTask } from "./survey.ts";
import { tellingFeature } from "./telling.ts";
import { tripCardFeature } from "./trip-card.ts";
import { createVoting } from "./vote.ts";
import { thumbsFeature, wish } from "./wishes.ts";
/** From "we should go somewhere" to settling up. */
export function groupFeatures(dependencies: GroupDependencies): Feature[] {
  const context: GroupContext = { ...dependencies, tasks: () => tasks };
  const tasks: ReturnType<GroupContext["tasks"]> = {
    link: createLinkTask(context),
    survey: createSurveyTask(context),
    recount: recounting,
  };
  const [members, voting] = [createMembers(context), createVoting(context)];
  const [payments, balance] = [createPayments(context), createBalance(context)];
  const tellings = [homeTown, friend(context), freeDates, fixedDates, voting.suggest, wish].map((one) =>
    tellingFeature(context, one),
  );

  async function takeStep(turn: Turn, { step, currency }: ActionOf<"group">): Promise<void> {
    const group = await groupIn(turn);
    if (step === "balance") return balance.showBalance(turn, currency);
    if (step === "entries") return balance.showEntries(turn);
    if (!group || step === "start") return members.open(turn);
    if (step === "show") return repost(context, turn, group);
    if (step === "restore") return restore(context, turn, group);
    return step === "plan" ? planIt(context, turn, group) : members.answersForSelf(turn, step === "join");
  }

  const tell = (turn: Turn, action: ActionOf<"tell">) =>
    action.topic === "paid"
      ? payments.paid(turn, action.text)
      : tellings.find(({ name }) => name === action.topic)?.tell(turn, action);

  const ownJourney = (turn: Turn, action: ActionOf<"ownJourney">) => noteOwnJourney(context, turn, action);

  const inGroups =
    <Asked>(handle: (turn: Turn, action: Asked) => Promise<void> | undefined) =>
    (turn: Turn, action: Asked) =>
      turn.conversation.isGroup
        ? handle(turn, action)
        : turn.reply(textCard(conversationWords[turn.language].groupsOnly));

  return [
    ...[members, voting, ...tellings].map(({ feature }) => feature),
    ...[
      datesFeature,
      thumbsFeature,
      limitsFeature,
      planningFeature,
      tripCardFeature,
      menuFeature,
      claimsFeature,
      proposalsFeature,
      pollsFeature,
    ].map((create) => create(context)),
    payments.feature,
    billsFeature(context, payments.paid),
    balance.feature,
    {
      actions: { group: inGroups(takeStep), tell: inGroups(tell), ownJourney: inGroups(ownJourney) },
      tasks: Object.values(tasks),
    },
  ];
}
