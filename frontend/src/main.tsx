import "./ui/base.css";
import { createRoot } from "react-dom/client";
import { recallTheme } from "./appearance/theme";
import { recallZoom } from "./appearance/zoom";
import { followLanguage } from "./i18n";

// A dropped file or link would replace the app in its window.
for (const type of ["dragover", "drop"] as const) {
  window.addEventListener(type, (event) => {
    if (event.dataTransfer?.types.some((kind) => kind === "Files" || kind === "text/uri-list")) event.preventDefault();
  });
}

// Each window fetches only its own page.
const page = window.go.app.Assistant ? import("./assistant/start") : import("./window/start");

// Text that is laid out before its font has come makes the system search for a stand-in, at each size and weight.
const fonts = Promise.allSettled(
  ["Inter Variable", "JetBrains Mono Variable"].map((family) => document.fonts.load(`1em "${family}"`)),
);

const started = page.then(({ start }) => start());
void Promise.all([started, fonts, followLanguage(), recallTheme(), recallZoom()]).then(([Page]) => {
  const root = document.getElementById("root");
  if (root) createRoot(root).render(<Page />);
});
