import type { DiffLine } from "../transcript/diff";

const signs: Partial<Record<DiffLine["kind"], string>> = { added: "+", removed: "-", context: " " };

/** The numbers of some lines, as in "4-9". They are the old file's only if every line was removed. */
export function rangeOf(lines: DiffLine[]): string {
  const kept = lines.filter((line) => line.kind === "added" || line.kind === "context");
  const numbers = (kept.length > 0 ? kept : lines).flatMap((line) => line.number ?? []);
  return [...new Set([numbers[0], numbers.at(-1)])].join("-");
}

/** Lines as a message quotes them: under their path and numbers, and as a diff if any of them changed. */
export function quotation(path: string, lines: DiffLine[]): string {
  const changed = lines.some((line) => line.kind === "added" || line.kind === "removed");
  const text = lines
    .filter((line) => line.kind !== "noNewline")
    .map((line) => (line.kind === "gap" ? "…" : (changed ? signs[line.kind] : "") + line.text))
    .join("\n");
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${path}:${rangeOf(lines)}\n${fence}${changed ? "diff" : ""}\n${text}\n${fence}\n`;
}
