import { api } from "../api/bridge";
import { watch } from "../api/watch";
import { recallTheme } from "../appearance/theme";
import { focusComposer } from "../surface/SurfaceChat";
import { attempt, showProblem } from "../ui/Alerts";
import { isEscape, popupIsOpen } from "../ui/keys";
import { Assistant } from "./Assistant";

/** Runs before any other listener and keeps the key from them, so that Esc can do nothing else. */
function hideOnEscape(event: KeyboardEvent) {
  if (!isEscape(event) || popupIsOpen()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  attempt(api.hideAssistant());
}

function shown() {
  focusComposer();
  void recallTheme();
}

/** Sets the floating assistant going, and gives its page. */
export function start() {
  window.addEventListener("keydown", hideOnEscape, { capture: true });
  window.addEventListener("focus", recallTheme);
  watch(api.signal, ({ kind }) => kind === "focus" && shown(), showProblem);
  return Assistant;
}
