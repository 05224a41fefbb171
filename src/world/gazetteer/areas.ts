import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { shipped } from "../../package-root.ts";
import type { Language } from "../../trip/language.ts";

export const gazetteerFile = (name: string): string => shipped("data", "gazetteer", name);

export const readSheet = <Column extends string>(name: string): Record<Column, string>[] =>
  Papa.parse<Record<Column, string>>(readFileSync(gazetteerFile(name), "utf8"), { header: true, skipEmptyLines: true })
    .data;

export const listIn = (cell: string): string[] => cell.split(";").filter(Boolean);

const countryNames: Partial<Record<Language, Intl.DisplayNames>> = {};

export function countryName(country: string, language: Language): string {
  countryNames[language] ??= new Intl.DisplayNames(language, { type: "region" });
  return countryNames[language].of(country) ?? country;
}

type Province = Record<"country" | "code" | "name" | "zh", string>;
let sheet: Province[] | undefined;

/** The states and provinces that people use to tell towns apart, under their GeoNames codes. */
export function provinces(): Province[] {
  sheet ??= readSheet("provinces.csv");
  return sheet;
}

export const provinceOf = (country: string, code: string): Province | undefined =>
  provinces().find((province) => province.country === country && province.code === code);
