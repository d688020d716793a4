import { useCallback, useState } from "react";
import { api } from "../api/bridge";
import type { Scope, UndoSelection } from "../api/generated";
import { useAction } from "../api/useAction";
import { useLoad } from "../api/useLoad";
import { firstTicks, narrowed, noFiles, select } from "./selection";

export type Previewing = ReturnType<typeof usePreview>;

/** The preview of an undo, what the user has ticked in it, and the way to act on that. */
export function usePreview(id: string, { set, fromItem }: Scope, path?: string) {
  const [ticks, setTicks] = useState(firstTicks);
  const [refusals, setRefusals] = useState(0);
  const action = useAction();
  const load = useCallback(async () => {
    const whole = await api.previewUndo(id, { set, fromItem });
    return { refusals, preview: path === undefined ? whole : narrowed(whole, path) };
  }, [id, set, fromItem, path, refusals]);
  const diffOf = useCallback((file: string) => api.changeDiff(id, { set, fromItem }, file), [id, set, fromItem]);
  const { value, problem } = useLoad(load);
  const preview = value?.preview;
  const chosen = preview && select(preview, ticks, path === undefined);

  /** A refusal may mean that the disk has moved on, so a new preview follows each. */
  function apply(call: (selection: UndoSelection) => Promise<unknown>) {
    void action.run(() =>
      call(chosen?.selection ?? noFiles).catch((error) => {
        setRefusals(refusals + 1);
        throw error;
      }),
    );
  }

  const current = value?.refusals === refusals;
  return {
    preview,
    problem,
    current,
    ticks,
    setTicks,
    count: chosen?.count ?? 0,
    diffOf,
    apply,
    applying: action.busy,
    refusal: action.problem,
  };
}
