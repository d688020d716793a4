import { useEffect, useState } from "react";
import { useAction } from "../api/useAction";

/** How long a new card ignores answers: what comes sooner was meant for whatever was there before. */
export const guardMillis = 500;

/** Takes one decision: not in the component's first moments, and again only after a refusal. */
export function useDecision() {
  const [ready, setReady] = useState(false);
  const [decided, setDecided] = useState(false);
  const { problem, run } = useAction();
  const enabled = ready && (!decided || problem !== undefined);

  useEffect(() => {
    const timer = setTimeout(() => setReady(true), guardMillis);
    return () => clearTimeout(timer);
  }, []);

  /** Reports whether the decision was taken. */
  function decide(call: () => Promise<unknown>): boolean {
    if (!enabled) return false;
    setDecided(true);
    void run(call);
    return true;
  }
  return { enabled, problem, decide };
}
