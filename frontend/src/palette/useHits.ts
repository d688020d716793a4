import { useEffect, useState } from "react";
import { api, problemOf } from "../api/bridge";
import type { Problem, SearchHit } from "../api/generated";

/** Keys that come faster than this share one search. */
const pauseMillis = 60;

interface Answer {
  hits?: SearchHit[];
  problem?: Problem;
}

/** Where the query is in all conversations. It never gives the answer to an earlier query. */
export function useHits(typed: string): Answer & { pending?: boolean } {
  const query = typed.trim();
  const [answer, setAnswer] = useState<Answer & { query: string }>();
  useEffect(() => {
    if (!query) return;
    let current = true;
    const timer = setTimeout(() => {
      api.search(query).then(
        (hits) => current && setAnswer({ query, hits }),
        (error) => current && setAnswer({ query, problem: problemOf(error) }),
      );
    }, pauseMillis);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [query]);
  return answer?.query === query ? answer : { pending: query !== "" };
}
