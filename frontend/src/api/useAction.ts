import { useState } from "react";
import { problemOf } from "./bridge";
import type { Problem } from "./generated";

/** The progress and failure of a slow call, for showing beside the control that made it. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  async function run(action: () => Promise<unknown>) {
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, problem: problemOf(error) });
    }
  }
  return { ...state, run };
}
