/** What a thread may load by its path. The build gives each a file of its own. */
export const THREAD_MODULES = [
  "workers/threads/thread",
  "src/planner/schedule",
  "src/render/map/draw-map",
  "src/render/graph/draw-graph",
  "src/render/pdf/draw-guide",
  "src/understand/bookings/pdf",
] as const;

export type ThreadModule = (typeof THREAD_MODULES)[number];
