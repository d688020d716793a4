import i18next from "i18next";
import type { Problem } from "../api/generated";

/** Words a problem as the backend would, or gives the bare code if it has no wording. */
export function wordProblem({ code, args }: Problem, language: string): string {
  const [area, name = ""] = code.split(".");
  const files: Record<string, Record<string, string>> = i18next.getResource(language, "translation", "problems");
  const sentence = files[`./${area}.json`]?.[name];
  return sentence?.replace(/\{\{(\w+)\}\}/g, (place, argument: string) => args?.[argument] ?? place) ?? code;
}
