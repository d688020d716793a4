import type { ComponentProps } from "react";
import styles from "./text.module.css";

export function Input({ className = "", ...rest }: ComponentProps<"input">) {
  return <input className={`${styles.field} ${className}`} autoComplete="off" spellCheck={false} {...rest} />;
}

export function Select(props: ComponentProps<"select">) {
  return <select className={`${styles.field} ${styles.select}`} {...props} />;
}

/** More than enough text to fill the box at its tallest. */
const sizingCharacters = 4000;

/** A text box that grows with its text. */
export function TextArea({ className = "", ...rest }: ComponentProps<"textarea"> & { value: string }) {
  return (
    <div className={`${styles.growing} ${className}`} data-text={rest.value.slice(0, sizingCharacters)}>
      <textarea rows={1} {...rest} />
    </div>
  );
}
