import { expect, test } from "vitest";
import { layOut } from "./layout";

test("an abandoned stretch is one marker until it is opened", () => {
  const first = { from: 1, to: 3 };
  const second = { from: 3, to: 5 };
  expect(layOut(6, [first, second], [])).toEqual([0, first, second, 5]);
  expect(layOut(6, [first, second], [3])).toEqual([0, first, second, 3, 4, 5]);
});
