import { createContext, useCallback, useLayoutEffect, useRef, useState } from "react";
import type { Status } from "../api/generated";
import { isOpen } from "./citations";

/** Opens the panel on a revision, or on the latest. */
export const ShowPlan = createContext((_revision?: number) => {});

/** Whose changes the panel lists: the whole conversation's, git's, or those of the change set with this number. */
export type Source = "all" | "uncommitted" | number;

interface State {
  tab: "plan" | "changes";
  /** Whether the user came to the tab from the other one. */
  switched?: boolean;
  source: Source;
  /** Whether it shows where there is room beside the chat. */
  beside: boolean;
  /** Whether it shows where it has to cover the transcript. */
  sheet: boolean;
  /** The revision that the user chose; otherwise the latest shows. */
  chosen?: number;
  /** Grows each time that it is opened. */
  openings: number;
}

/** The least width, in pixels, that holds the chat and the panel side by side. */
const roomForBoth = 880;

/** Gives the ref for an element, and whether that is wide enough. Nothing is measured until it matters. */
function useRoom(matters: boolean) {
  const frame = useRef<HTMLDivElement>(null);
  const [roomy, setRoomy] = useState(true);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!matters || !element) return;
    const measure = () => setRoomy(element.clientWidth >= roomForBoth);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [matters]);
  return { frame, roomy };
}

export type Panel = ReturnType<typeof usePanel>;

/** Where the panel stands, and on which tab. A new revision brings up the plan, and as a sheet it gives way to a turn or a question. */
export function usePanel(status: Status | undefined) {
  const [state, setState] = useState<State>({ tab: "plan", source: "all", beside: false, sheet: false, openings: 0 });
  const { plan, turn, question } = status ?? {};
  const { frame, roomy } = useRoom(plan !== undefined || state.tab === "changes");
  const now = { revision: plan?.revision, turn: turn?.started, question: question?.id };
  const [seen, setSeen] = useState<Partial<typeof now>>({});

  if (now.revision !== seen.revision || now.turn !== seen.turn || now.question !== seen.question) {
    setSeen(now);
    if (now.revision !== seen.revision && (plan || state.tab === "plan")) {
      setState({
        tab: "plan",
        source: state.source,
        beside: isOpen(plan),
        sheet: plan?.phase === "proposed" && !question,
        openings: state.openings + 1,
      });
    } else if (question || (turn && now.turn !== seen.turn)) {
      setState({ ...state, sheet: false });
    }
  }

  const show = useCallback((chosen?: number) => {
    setState(({ source, openings }) => ({
      tab: "plan",
      source,
      beside: true,
      sheet: true,
      chosen,
      openings: openings + 1,
    }));
  }, []);
  const showChanges = useCallback((source: Source) => {
    setState(({ openings }) => ({ tab: "changes", source, beside: true, sheet: true, openings }));
  }, []);
  const uncover = useCallback(() => setState((earlier) => ({ ...earlier, sheet: false })), []);
  const switchTo = (tab: State["tab"]) => setState({ ...state, tab, switched: true, openings: state.openings + 1 });
  const close = () => setState({ ...state, beside: false, sheet: false });
  const kind = roomy ? "beside" : "sheet";
  return { ...state, frame, shown: state[kind] ? kind : undefined, show, showChanges, switchTo, uncover, close };
}
