export const MODE_ICONS = {
  walk: "🚶",
  transit: "🚇",
  taxi: "🚕",
  car: "🚗",
  train: "🚄",
  flight: "✈️",
  bus: "🚌",
  ferry: "⛴️",
};

export const SKY_ICONS = { clear: "☀️", cloudy: "⛅", fog: "🌫️", rain: "🌧️", snow: "🌨️", storm: "⛈️" };

export const NOTE_ICONS = { tip: "💡", warning: "⚠️" };

/** Chat apps drop ordinary spaces at the start of a line. */
export const INDENT = "\u2003";
