import { api, ordered } from "../api/bridge";
import { createStore } from "../api/store";
import { attempt } from "../ui/Alerts";

export const themes = ["system", "light", "dark"] as const;
type Theme = (typeof themes)[number];

const remembered = "theme";

export const theme = createStore<Theme>("system");

function wear(next: Theme) {
  theme.set(next);
  document.documentElement.dataset.theme = next;
}

export function setTheme(next: Theme) {
  wear(next);
  attempt(ordered.setPreference(remembered, next));
}

/** With no engine to ask, the theme is the system's: the page itself says what is wrong. */
export async function recallTheme() {
  const saved = await api.preference(remembered).catch(() => "");
  wear(themes.find((name) => name === saved) ?? "system");
}
