/** What guides and menus write besides the code and the symbol. */
const WORDS: Record<string, string[]> = {
  AED: ["dh", "dhs", "dirham", "dirhams"],
  BGN: ["lv", "лв", "leva"],
  CHF: ["fr", "sfr"],
  CNY: ["元", "￥", "rmb", "yuan", "人民币"],
  DKK: ["dkr"],
  EGP: ["le"],
  EUR: ["euro", "euros", "欧元"],
  GBP: ["英镑"],
  GEL: ["lari"],
  HKD: ["港元", "港币", "元"],
  INR: ["rs", "rupees"],
  JPY: ["円", "￥", "yen", "日元", "日圆"],
  KRW: ["won", "원", "韩元"],
  MAD: ["dh", "dirham", "dirhams"],
  MOP: ["mop$", "澳门元"],
  MXN: ["m$", "pesos"],
  PEN: ["s/", "soles"],
  RON: ["lei"],
  RUB: ["руб", "rubles"],
  SGD: ["s$"],
  THB: ["baht", "泰铢"],
  TRY: ["tl", "lira"],
  TWD: ["元", "新台币"],
  USD: ["us$", "美元"],
  VND: ["dong", "đ"],
};

const known = new Map<string, string[]>();

/** The ways a currency is marked in its own country, in lower case. */
export function currencyMarks(currency: string): string[] {
  let marks = known.get(currency);
  if (!marks) {
    const symbols = (["symbol", "narrowSymbol"] as const).flatMap((currencyDisplay) =>
      new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay })
        .formatToParts(1)
        .flatMap(({ type, value }) => (type === "currency" ? [value] : [])),
    );
    marks = [currency, ...symbols, ...(WORDS[currency] ?? [])].map((mark) => mark.toLowerCase());
    known.set(currency, marks);
  }
  return marks;
}
