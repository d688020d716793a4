import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./layout.module.css";

/** The bar at the top of a screen. */
export function TitleBar({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <header className={styles.titleBar}>
      <h1 className="clip">{title}</h1>
      {children}
    </header>
  );
}

/** What stands in the middle of a place that has nothing in it yet. */
export function Empty({
  icon: Icon,
  title,
  text,
  children,
}: {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ReactNode;
}) {
  return (
    <div className={styles.empty}>
      <Icon className={styles.emblem} />
      <h2>{title}</h2>
      <p className="dim">{text}</p>
      {children && <div className={styles.offers}>{children}</div>}
    </div>
  );
}

interface GroupProps {
  title: string;
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A titled card of entries. */
export function Group({ title, aside, className = "", children }: GroupProps) {
  return (
    <section aria-label={title} className={`${styles.group} ${className}`}>
      <header>
        <h2 className="clip">{title}</h2>
        {aside}
      </header>
      <div className={styles.card}>{children}</div>
    </section>
  );
}

interface EntryProps {
  icon?: ReactNode;
  title?: ReactNode;
  detail?: ReactNode;
  controls?: ReactNode;
  children?: ReactNode;
}

/** One row of a group: words on the left, controls on the right, and anything more below. */
export function Entry({ icon, title, detail, controls, children }: EntryProps) {
  return (
    <div className={styles.entry}>
      {(title || detail) && (
        <div className={styles.line}>
          {icon}
          <div className={styles.words}>
            {title && <h3>{title}</h3>}
            {detail && <div className="dim small">{detail}</div>}
          </div>
          {controls}
        </div>
      )}
      {children}
    </div>
  );
}
