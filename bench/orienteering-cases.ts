import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { Profits } from "../src/planner/search/objective.ts";
import { optimise } from "../src/planner/search/optimise.ts";
import { Problem } from "../src/planner/search/problem.ts";

export type Vertex = Record<"x" | "y" | "visit" | "profit" | "opens" | "closes", number>;

export interface Case {
  instance: string;
  m: number;
  /** The depot comes first. */
  vertices: Vertex[];
}

export function readCases(folder: string): Case[] {
  const text = readFileSync(join(folder, "best_known.csv"), "utf8");
  const rows = Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
  return rows.map(({ instance = "", m }) => {
    const lines = readFileSync(join(folder, "instances", `${instance}.txt`), "utf8")
      .trim()
      .split("\n")
      .slice(2);
    const vertices = lines.map((line) => {
      const fields = line.trim().split(/\s+/).map(Number);
      const [, x = 0, y = 0, visit = 0, profit = 0] = fields;
      const [opens = 0, closes = 0] = fields.slice(-2);
      return { x, y, visit, profit, opens, closes };
    });
    return { instance, m: Number(m), vertices };
  });
}

/** Routes of vertex numbers, found by the product's optimiser. */
export function solve({ instance, m, vertices }: Case, progress: (steps: number) => number, seed = 1): number[][] {
  // By convention Cordeau's distances are cut to two decimals, and Solomon's to one.
  const scale = instance.startsWith("pr") ? 100 : 10;
  const stops = vertices.slice(1);
  const problem = new Problem(stops.length, m);
  const nodes = [...stops, ...new Array<Vertex>(2 * m).fill(vertices[0] as Vertex)];
  nodes.forEach((node, index) => {
    problem.duration[index] = Math.round(node.visit * scale);
    for (let route = 0; route < m; route++) {
      problem.open(route, index, [[Math.round(node.opens * scale), Math.round(node.closes * scale)]]);
    }
    nodes.forEach((other, to) => {
      const distance = Math.sqrt((node.x - other.x) ** 2 + (node.y - other.y) ** 2);
      problem.travel[index * problem.size + to] = Math.floor(distance * scale + 1e-9);
    });
  });
  const profits = stops.map((stop) => stop.profit);
  const usualGain = profits.reduce((sum, profit) => sum + profit, 0) / profits.length;
  const tour = optimise(problem, new Profits(profits), { seed, progress, usualGain });
  return Array.from({ length: m }, (_, route) => tour.stopsOf(route).map((stop) => stop + 1));
}
