import { useEffect } from "react";
import { createStore, useStore } from "../api/store";
import { attempt } from "../ui/Alerts";

const highlighter = createStore<typeof import("./highlight") | undefined>(undefined);

/** The highlighter, once it has come. It is fetched when it is first wanted. */
export function useHighlight(wanted: boolean) {
  useEffect(() => {
    if (wanted) attempt(import("./highlight").then(highlighter.set));
  }, [wanted]);
  return useStore(highlighter)?.highlight;
}
