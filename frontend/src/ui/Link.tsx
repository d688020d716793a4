import type { ReactNode } from "react";
import { api } from "../api/bridge";
import { attempt } from "./Alerts";
import styles from "./text.module.css";

/** Opens a web or mail address outside the app. With any other address it is only its text. */
export function Link({ to, children }: { to: string; children: ReactNode }) {
  if (!/^(https?:\/\/|mailto:)/i.test(to)) return <span title={to}>{children}</span>;
  const open = () => attempt(api.openURL(to));
  return (
    // biome-ignore lint/a11y/useSemanticElements: with an href, a middle click or a drag could load the page in the app's window
    <span
      role="link"
      tabIndex={0}
      title={to}
      className={styles.link}
      onClick={open}
      onKeyDown={(event) => event.key === "Enter" && open()}
    >
      {children}
    </span>
  );
}
