import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Literal } from "../ui/Literal";
import styles from "./files.module.css";

interface Props {
  path: string;
  open: boolean;
  onToggle(): void;
  /** What is said of the file. */
  children: ReactNode;
}

/** A file in one line that opens. Where room is short, its folder gives way before its name. */
export function FileLine({ path, open, onToggle, children }: Props) {
  const cut = path.lastIndexOf("/") + 1;
  return (
    <button
      type="button"
      className={styles.line}
      aria-expanded={open}
      aria-label={path}
      title={path}
      onClick={onToggle}
    >
      <ChevronRight className="chevron dim" />
      <span className={styles.path}>
        {cut > 0 && <Literal className={`clip dim ${styles.folder}`} text={path.slice(0, cut)} />}
        <Literal className={`clip ${styles.name}`} text={path.slice(cut)} />
      </span>{" "}
      {children}
    </button>
  );
}
