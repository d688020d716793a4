import "./ui/base.css";
import { createRoot } from "react-dom/client";
import { followLanguage } from "./i18n";
import { App } from "./window/App";
import { startNavigation } from "./window/navigation";

// A dropped file or link would replace the app in its window.
for (const type of ["dragover", "drop"] as const) {
  window.addEventListener(type, (event) => {
    if (event.dataTransfer?.types.some((kind) => kind === "Files" || kind === "text/uri-list")) event.preventDefault();
  });
}

followLanguage();
void startNavigation();

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
