import type { Command } from "commander";
import type { CliContext } from "../context.ts";

export function register(program: Command, context: () => Promise<CliContext>): void {
  const seats = program.command("seats").description("the seats that you offer for booking");
  seats
    .command("load")
    .description("make a CSV file the whole inventory; bookings are kept")
    .argument("<file>")
    .option("--check", "only show how the file is read")
    .action(async (file: string, { check = false }: { check?: boolean }) => {
      const { loadSeats } = await import("../once/seats.ts");
      await loadSeats(file, check, await context());
    });
  seats
    .command("export")
    .description("print every booking as CSV")
    .action(async () => {
      const { exportBookings } = await import("../once/seats.ts");
      await exportBookings(await context());
    });
}
