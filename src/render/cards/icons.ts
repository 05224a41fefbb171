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
