/** The number that the curator's prompt gives a place. */
export const numberOf = (name: string, data: string) =>
  Number.parseInt(
    data.split("\n").find((line) => line.includes(` ${name}:`)),
    10,
  );
