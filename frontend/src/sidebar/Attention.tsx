import { Hand, ListChecks, TriangleAlert } from "lucide-react";
import type { Summary } from "../api/generated";
import { Spinner } from "../ui/Status";
import styles from "./Sidebar.module.css";

export type Attention = "held" | "asking" | "working" | "changed" | "proposed" | "unread";

/** The most pressing thing to know of a conversation, if there is any. */
export function attentionOf({ activity, standing, unread }: Summary): Attention | undefined {
  if (standing === "held" && activity !== "working") return "held";
  if (activity !== "idle") return activity;
  if (standing === "changed" || standing === "proposed") return standing;
  return unread ? "unread" : undefined;
}

export function AttentionMark({ attention }: { attention: Attention }) {
  switch (attention) {
    case "held":
    case "changed":
      return <TriangleAlert className="toned" data-tone="warn" />;
    case "asking":
      return <Hand className="toned" data-tone="accent" />;
    case "proposed":
      return <ListChecks className="toned" data-tone="accent" />;
    case "working":
      return <Spinner />;
    case "unread":
      return <span className={styles.dot} />;
  }
}
