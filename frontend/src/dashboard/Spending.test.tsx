import { render, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Used } from "../api/generated";
import { backend } from "../testing/backend";
import { Spending } from "./Spending";

const used = (model: string, input: number, more: Partial<Used> = {}): Used => ({
  model,
  input,
  output: 0,
  dollars: 0,
  ...more,
});

function draw(...days: Used[][]) {
  backend();
  const { container } = render(<Spending days={days.map((models, n) => ({ day: `2027-01-0${n + 1}`, models }))} />);
  return {
    headline: container.querySelector("p")?.textContent,
    days: screen.getAllByRole("radio").map((day) => day.getAttribute("aria-label")),
    heights: [...container.querySelectorAll<HTMLElement>("[role=radiogroup] span")].map((bar) => bar.style.height),
    models: screen.getAllByRole("row").map((row) => [...row.children].map((cell) => cell.textContent?.trim())),
  };
}

test("dollars are charted, estimates are marked, and an unknown price is never zero", () => {
  expect(
    draw(
      [used("a/dear", 1000, { dollars: 2, cached: 3000 })],
      [],
      [used("a/dear", 1000, { dollars: 1, estimated: true })],
      [used("b/unknown", 5000, { unpriced: true })],
    ),
  ).toEqual({
    headline: "at least ~$3.00 ~10K tokens · 30% from cache",
    days: [
      "Jan 1: 4K tokens · $2.00",
      "Jan 2: nothing used",
      "Jan 3: ~1K tokens · ~$1.00",
      "Jan 4: 5K tokens · price unknown",
    ],
    heights: ["100%", "50%", "0%"],
    models: [
      ["a/dear", "~5K tokens", "~$3.00"],
      ["b/unknown", "5K tokens", "price unknown"],
    ],
  });
});

test("with only free and unpriced models, tokens are charted", () => {
  expect(draw([used("local/free", 4000)], [used("b/unknown", 1000, { unpriced: true })])).toMatchObject({
    headline: "5K tokens price unknown",
    heights: ["100%", "25%"],
    models: [
      ["local/free", "4K tokens", "free"],
      ["b/unknown", "1K tokens", "price unknown"],
    ],
  });
});
