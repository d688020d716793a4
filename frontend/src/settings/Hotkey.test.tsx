import { fireEvent, render, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { backend, fault } from "../testing/backend";
import { Hotkey } from "./Hotkey";

async function press(keys: object) {
  const button = await screen.findByRole("button", { name: "Change" });
  fireEvent.click(button);
  fireEvent.keyDown(button, { key: "Control", code: "ControlLeft", ctrlKey: true });
  fireEvent.keyDown(button, keys);
}

test("the hotkey is changed by pressing it, and one that is refused says why", async () => {
  let hotkey = { keys: "Ctrl+Shift+Space", global: true, command: "kosmo assistant" };
  const calls = backend({
    hotkey: () => hotkey,
    setHotkey(keys) {
      if (keys === "Ctrl+Alt+T") throw fault("taken");
      hotkey = { ...hotkey, keys };
      return hotkey;
    },
  });
  render(<Hotkey />);

  await press({ key: "Escape", code: "Escape" });
  await press({ key: "t", code: "KeyT", ctrlKey: true, altKey: true });
  await screen.findByText(/taken/);
  await press({ key: "!", code: "Digit1", ctrlKey: true, shiftKey: true });
  await screen.findByText("Ctrl Shift 1");
  fireEvent.click(screen.getByRole("button", { name: "Turn off" }));
  await screen.findByText("No shortcut");
  expect(calls("setHotkey")).toEqual([["Ctrl+Alt+T"], ["Ctrl+Shift+1"], [""]]);
});

test("with no global key, the command to bind is shown", async () => {
  backend({ hotkey: () => ({ keys: "", global: false, command: "kosmo assistant" }) });
  render(<Hotkey />);
  await screen.findByText("kosmo assistant");
  expect(screen.queryByRole("button", { name: "Change" })).toBeNull();
});
