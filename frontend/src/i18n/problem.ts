import type { Problem } from "../api/generated";

const files = import.meta.glob<Record<string, string>>("../../../backend/problem/locales/*/*.json", {
  eager: true,
  import: "default",
});

/** Words a problem as the backend would, or gives the bare code if it has no wording. */
export function wordProblem({ code, args }: Problem, language: string): string {
  const [area, name = ""] = code.split(".");
  const sentence = files[`../../../backend/problem/locales/${language}/${area}.json`]?.[name];
  return sentence?.replace(/\{\{(\w+)\}\}/g, (place, argument: string) => args?.[argument] ?? place) ?? code;
}
