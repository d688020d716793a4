import { describe, expect, test } from "vitest";
import css from "./tokens.css?raw";

type Colour = number[];

function token(name: string, theme: number): Colour {
  const digits = css.match(new RegExp(`--${name}: light-dark\\(#(\\w+), #(\\w+)\\)`))?.[theme + 1];
  if (!digits) throw new Error(`tokens.css has no colour ${name}`);
  const pairs = (digits.length === 3 ? digits.replace(/./g, "$&$&") : digits).match(/../g) ?? [];
  return pairs.map((pair) => Number.parseInt(pair, 16) / 255);
}

const mix = (top: Colour, share: number, base: Colour) =>
  top.map((part, i) => part * share + (base[i] ?? 0) * (1 - share));

function luminance(colour: Colour): number {
  const [r = 0, g = 0, b = 0] = colour.map((part) =>
    part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(one: Colour, other: Colour): number {
  const [a, b] = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(a / b, b / a);
}

const surfaces = ["background", "side", "raised", "soft"];
const tones = ["dim", "accent", "ok", "warn", "bad"];
const on = (fronts: string[], backs: string[]) =>
  fronts.flatMap((front) => backs.map((back) => [front, back] as const));

describe.each([
  ["light", 0],
  ["dark", 1],
])("the %s theme meets WCAG AA", (_, theme) => {
  const colour = (name: string) => token(name, theme);

  test.each([...on(["ink", "hue", ...tones], surfaces), ...on(["background"], ["accent", "bad", "warn", "ink"])])(
    "text in %s on %s",
    (front, back) => expect(contrast(colour(front), colour(back))).toBeGreaterThanOrEqual(4.5),
  );

  test.each(on(["edge", "other-hue"], ["background", "raised"]))("a border or a bar in %s on %s", (front, back) =>
    expect(contrast(colour(front), colour(back))).toBeGreaterThanOrEqual(3),
  );

  test.each(on(tones, ["background", "side", "raised"]))("a %s badge on %s", (tone, back) => {
    const [text, fill] = [mix(colour(tone), 0.9, colour("ink")), mix(colour(tone), 0.12, colour(back))];
    expect(contrast(text, fill)).toBeGreaterThanOrEqual(4.5);
  });

  test("dim text on the sidebar's current row", () => {
    expect(contrast(colour("dim"), mix(colour("ink"), 0.07, colour("side")))).toBeGreaterThanOrEqual(4.5);
  });
});
