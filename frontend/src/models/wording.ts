import { t } from "i18next";
import type { Level, Model } from "../api/generated";
import { dollars, tokens } from "../i18n/format";

/** The levels at which a model does reason, from least to most. */
const efforts: Level[] = ["minimal", "low", "medium", "high", "xhigh", "max"];

export const levelName = (level: Level) => t(`reasoning.levels.${level}`);

export const hasWholeScale = (model: Model) =>
  ["off" as const, ...efforts].every((level) => model.levels.includes(level));

/** Which of the four cases a model is in, and where its scale stops if it has only part of it. */
export function reasoningCase(model: Model): string {
  if (model.reasoning !== "adjustable") return t(`reasoning.cases.${model.reasoning}`);
  if (hasWholeScale(model)) return t("reasoning.cases.whole");
  const top = efforts.findLast((level) => model.levels.includes(level));
  return top && top !== "max" ? t("reasoning.cases.upTo", { level: levelName(top) }) : t("reasoning.cases.part");
}

/** Says so if the level that the user saved is one that the model lacks. */
export function movedLevel(model: Model): string | undefined {
  return model.saved && t("reasoning.moved", { saved: levelName(model.saved), level: levelName(model.level) });
}

export function price({ price }: Model): string {
  if (!price) return t("models.unknownPrice");
  if (price.input === 0 && price.output === 0) return t("models.free");
  return t("models.price", { input: dollars(price.input), output: dollars(price.output) });
}

export function abilities(model: Model): string {
  return [
    t("models.context", { tokens: tokens(model.context) }),
    t(model.tools ? "models.tools" : "models.chatOnly"),
    model.images && t("models.images"),
    model.reasoning !== "none" && t("reasoning.title"),
  ]
    .filter(Boolean)
    .join(" · ");
}
