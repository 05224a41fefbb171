import { part, re } from "./scan.ts";

export const EXCEPTING = part`\b(?:except|apart from|other than|but not|(?<=\b(?:days?|mornings?|evenings?|nights?) +)but)\b|除了`;
/** In a text whose days and stops are masked. */
export const EXCEPTED = re`${EXCEPTING}(?: +(?:on|for|the))* *(?:<day>|(?<edge>first|last)\b|(?<outing><stop> +day|去? *<stop> *那天))|<day> *(?:除外|[以之]外)`;

export const exceptsADay = (masked: string): boolean => EXCEPTED.test(masked);
