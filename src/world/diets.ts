import type { Diet } from "../trip/request.ts";

/** What hides in a dish that looks fit for a diet. */
type Hidden =
  | "stock"
  | "fishSauce"
  | "shrimpPaste"
  | "dashi"
  | "anchovy"
  | "lard"
  | "ham"
  | "dairy"
  | "ghee"
  | "soySauce"
  | "flour";

const HIDDEN_MEAT: [countries: string, hidden: Hidden[]][] = [
  ["TH VN KH LA MM PH", ["fishSauce", "stock"]],
  ["ID MY SG BN", ["shrimpPaste", "stock"]],
  ["JP", ["dashi"]],
  ["KR", ["anchovy"]],
  ["CN TW HK MO MX HU PL CZ", ["lard", "stock"]],
  ["ES PT", ["ham", "stock"]],
  ["IN NP", []],
];
const COOKS_WITH_SOY = "CN TW HK MO JP KR TH VN SG MY ID".split(" ");
/** Where an ordinary restaurant's meat is halal. */
const HALAL_AS_A_RULE = "TR MA TN DZ EG JO AE QA OM SA KW BH PK BD MV BN UZ".split(" ");

/** What to ask a restaurant about in this country. Undefined where the diet is so common that any will do. */
export function hiddenFrom(diet: Diet, country = ""): Hidden[] | undefined {
  const meat = HIDDEN_MEAT.find(([countries]) => countries.split(" ").includes(country))?.[1] ?? ["stock"];
  switch (diet) {
    case "vegetarian":
      return meat.length > 0 ? meat : undefined;
    case "vegan":
      return meat.length > 0 ? [...meat, "dairy"] : ["ghee"];
    case "gluten-free":
      return COOKS_WITH_SOY.includes(country) ? ["soySauce", "flour"] : ["flour"];
    case "halal":
      return HALAL_AS_A_RULE.includes(country) ? undefined : [];
    case "kosher":
      return [];
  }
}
