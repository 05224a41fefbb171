// Checked on the compiled files, because this version cannot read TypeScript 7 sources.
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true }),
    forbid("src-stands-alone", { path: "^dist/src/" }, { path: "^dist/(cli|adapters|workers|agents)/" }),
    forbid("agents-use-only-src", { path: "^dist/agents/" }, { path: "^dist/(cli|adapters|workers)/" }),
    forbid("adapters-use-only-src", { path: "^dist/adapters/" }, { path: "^dist/(cli|agents|workers)/" }),
    forbid("workers-use-agents-and-src", { path: "^dist/workers/" }, { path: "^dist/(cli|adapters)/" }),
    forbid(
      "trip-and-chat-use-no-room",
      { path: "^dist/src/(trip|chat)/" },
      { path: "^dist/", pathNot: "^dist/src/$1/" },
    ),
    forbid(
      "planner-uses-only-trip",
      { path: "^dist/src/planner/" },
      { path: "^dist/", pathNot: "^dist/src/(planner|trip)/" },
    ),
    forbid(
      "discord-in-its-adapter",
      { pathNot: "^dist/adapters/discord/" },
      { path: "node_modules/(discord|@discordjs)" },
    ),
    forbid("grammy-in-its-adapter", { pathNot: "^dist/adapters/telegram/" }, { path: "node_modules/@?grammy" }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
