import { ChevronRight } from "lucide-react";
import { createContext, type ReactNode, use, useState } from "react";
import styles from "./Fold.module.css";

/** What the user has opened or closed, by item. It outlives the rows, which leave the page as they scroll away. */
export const FoldsContext = createContext({ opened: new Map<number, boolean>(), onToggle() {} });

interface Props {
  index: number;
  icon: ReactNode;
  summary: ReactNode;
  /** Whether it is open until the user says otherwise. */
  startsOpen?: boolean;
  /** Drawn as a card while open. */
  card?: boolean;
  /** Shows its arrow without waiting for the pointer. */
  hinted?: boolean;
  children: ReactNode;
}

/** Whether an item's row is open, and the way to change that. */
export function useFold(index: number, startsOpen = false) {
  const { opened, onToggle } = use(FoldsContext);
  const [chosen, setChosen] = useState(opened.get(index));
  const open = chosen ?? startsOpen;
  function toggle() {
    onToggle();
    opened.set(index, !open);
    setChosen(!open);
  }
  return { open, toggle };
}

/** One line that opens on demand. */
export function Fold({ index, icon, summary, startsOpen, card, hinted, children }: Props) {
  const { open, toggle } = useFold(index, startsOpen);
  return (
    <div className={card && open ? styles.card : undefined}>
      <button type="button" className={styles.line} aria-expanded={open} data-hinted={hinted} onClick={toggle}>
        {icon}
        {summary}
        <ChevronRight className={styles.arrow} />
      </button>
      {open && children}
    </div>
  );
}
