import { t } from "i18next";
import type { Day, Spend, Used } from "../api/generated";
import { cost, tokens } from "../i18n/format";

export const promptTokens = (spend: Spend) => spend.input + (spend.cached ?? 0) + (spend.cacheWrite ?? 0);
export const allTokens = (spend: Spend) => promptTokens(spend) + spend.output;

export function sum(spends: Spend[]): Spend {
  const total = (kind: "input" | "cached" | "cacheWrite" | "output" | "dollars") =>
    spends.reduce((amount, spend) => amount + (spend[kind] ?? 0), 0);
  return {
    input: total("input"),
    cached: total("cached"),
    cacheWrite: total("cacheWrite"),
    output: total("output"),
    dollars: total("dollars"),
    estimated: spends.some(({ estimated }) => estimated),
    unpriced: spends.some(({ unpriced }) => unpriced),
  };
}

/** Each model's total, the dearest first, and then the most used. */
export function byModel(days: Day[]): Used[] {
  const uses = days.flatMap(({ models }) => models);
  return [...new Set(uses.map(({ model }) => model))]
    .map((model) => ({ model, ...sum(uses.filter((used) => used.model === model)) }))
    .sort((a, b) => b.dollars - a.dollars || allTokens(b) - allTokens(a));
}

export const tokensOf = (spend: Spend) =>
  t("cost.tokens", { tokens: (spend.estimated ? "~" : "") + tokens(allTokens(spend)) });

/** Only what is known to have cost nothing is free. */
export const priceOf = (spend: Spend) => (spend.dollars > 0 || spend.unpriced ? cost(spend) : t("spending.free"));

export const describe = (spend: Spend) =>
  allTokens(spend) > 0 ? `${tokensOf(spend)} · ${priceOf(spend)}` : t("spending.nothing");
