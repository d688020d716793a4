import type { Context, ContextParts } from "../api/generated";

/** The least that the window must hold for there to be something to compact. */
export const leastPercent = 10;

/** Rounded down, as the backend does, so that a window shown as 10% full can be compacted. */
export const percentOf = (tokens: number, window: number) => Math.floor((100 * tokens) / window);

const kinds = ["instructions", "tools", "messages", "results"] as const;

/** What fills the window, scaled so that the parts add up to exactly what is in use. */
export function scaledParts({ used, parts }: Context): { kind: keyof ContextParts; tokens: number }[] {
  const sum = kinds.reduce((total, kind) => total + parts[kind], 0);
  let before = 0;
  return kinds
    .filter((kind) => parts[kind] > 0)
    .map((kind) => {
      const start = Math.round((used * before) / sum);
      before += parts[kind];
      return { kind, tokens: Math.round((used * before) / sum) - start };
    });
}
