import { expect, test } from "vitest";
import { wordProblem } from "../i18n/problem";
import en from "./en";
import it from "./it";

/** Every sentence's key, with the names of its places. */
function shape(tree: object, prefix = ""): string[] {
  return Object.entries(tree).flatMap(([key, value]) => {
    if (typeof value === "object") return shape(value, `${prefix}${key}.`);
    return `${prefix}${key} ${value === "" ? "is empty" : (String(value).match(/\{\{\w+\}\}/g) ?? []).sort()}`;
  });
}

test("Italian has every English sentence, with the same places, and no other", () => {
  expect(shape(it)).toEqual(shape(en));
});

test("Italian uses the product's fixed terms", () => {
  expect([it.mode.chat, it.mode.agent, it.mode.plan]).toEqual(["Chat", "Agente", "Pianifica"]);
  expect(Object.values(it.reasoning.levels).join(", ")).toBe(
    "Auto, Off, Minimo, Basso, Medio, Alto, Molto alto, Massimo",
  );
  const { once, always, deny } = it.question.choices;
  expect([once, always, deny]).toEqual(["Consenti una volta", "Consenti sempre", "Nega"]);
  expect([it.queue.steer, it.composer.stop]).toEqual(["Invia a questo turno", "Ferma"]);
  expect([it.settings.title, it.settings.tabs.ai]).toEqual(["Impostazioni", "IA"]);
});

test("a problem is worded from the backend's files, with its arguments as they are", () => {
  const problem = { code: "general.internal", args: { cause: "$& {{cause}} <b>" } };
  expect(wordProblem(problem, "it")).toBe("Qualcosa è andato storto dentro Kosmo: $& {{cause}} <b>");
  expect(wordProblem({ code: "no.such" }, "en")).toBe("no.such");
});
