// Checked on the compiled files, because this version cannot read TypeScript 7 sources.
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

/** Each of the folders in `parent` may import only those on an earlier line, and a new one must be given a line. */
function inLayers(parent, layers, except = {}) {
  const anyOf = (names) => `^compiled/${parent}/(${names.join("|")})/`;
  const downwards = layers.flatMap((layer, at) =>
    layer.map((name) =>
      forbid(
        `${name}-imports-downwards`,
        { path: anyOf([name]), ...(except[name] && { pathNot: except[name] }) },
        { path: anyOf(layers.slice(at).flat()), pathNot: anyOf([name]) },
      ),
    ),
  );
  const unplaced = { path: `^compiled/${parent}/[^/]+/`, pathNot: anyOf(layers.flat()) };
  return [...downwards, forbid("every-folder-has-a-layer", unplaced, {})];
}

const ROOMS = [
  ["trip", "chat", "log"],
  ["wording", "planner"],
  ["world", "specialists"],
  ["store"],
  ["sources"],
  ["render", "group"],
  ["actions"],
  ["understand", "conversation"],
  ["features"],
];

const FEATURES = [
  ["personal", "agents", "devices"],
  ["trips"],
  ["answers", "basics", "commitments", "events", "exports", "group", "guide", "hearing", "story", "tickets"],
  ["plan", "reminders", "share"],
  ["change", "better-plan", "today"],
  ["imports"],
];

/** The concierge's contract speaks in Actions, and wishes are matched by the reader's words for each interest. */
const LOOKING_UP = { specialists: "/concierge\\.js$", world: "/match-wishes\\.js$" };

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true }),
    forbid("src-stands-alone", { path: "^compiled/src/" }, { path: "^compiled/(cli|adapters|workers|agents)/" }),
    forbid("agents-use-only-src", { path: "^compiled/agents/" }, { path: "^compiled/(cli|adapters|workers)/" }),
    forbid("adapters-use-only-src", { path: "^compiled/adapters/" }, { path: "^compiled/(cli|agents|workers)/" }),
    forbid("workers-use-agents-and-src", { path: "^compiled/workers/" }, { path: "^compiled/(cli|adapters)/" }),
    forbid(
      "trip-and-chat-use-no-room",
      { path: "^compiled/src/(trip|chat)/" },
      { path: "^compiled/", pathNot: "^compiled/src/$1/" },
    ),
    forbid(
      "planner-uses-only-trip",
      { path: "^compiled/src/planner/" },
      { path: "^compiled/", pathNot: "^compiled/src/(planner|trip)/" },
    ),
    ...inLayers("src", ROOMS, LOOKING_UP),
    ...inLayers("src/features", FEATURES),
    forbid(
      "actions-and-understand-keep-no-state",
      {
        path: [
          "^compiled/src/(actions|understand)/",
          "^compiled/src/specialists/concierge",
          "^compiled/src/world/match-wishes",
        ],
      },
      { path: "^compiled/src/(conversation|features|store)/" },
    ),
    forbid(
      "discord-in-its-adapter",
      { pathNot: "^compiled/adapters/discord/" },
      { path: "node_modules/(discord|@discordjs)" },
    ),
    forbid("grammy-in-its-adapter", { pathNot: "^compiled/adapters/telegram/" }, { path: "node_modules/@?grammy" }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
