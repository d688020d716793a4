import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import styles from "./Button.module.css";
import { type Chord, chordAria, chordLabel } from "./keys";

interface Props extends ComponentProps<"button"> {
  look?: "outline" | "primary" | "danger" | "quiet" | "row";
  icon?: LucideIcon;
  /** Printed on the button. Binding it is up to the caller. */
  chord?: Chord;
}

export function Button({ look = "outline", icon: Icon, chord, children, className = "", ...rest }: Props) {
  return (
    <button
      type="button"
      className={`${styles.button} ${className}`}
      data-look={look}
      aria-keyshortcuts={chord && chordAria(chord)}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
      {chord && (
        <span aria-hidden="true" className={styles.chord}>
          {chordLabel(chord)}
        </span>
      )}
    </button>
  );
}

interface IconProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  solid?: boolean;
}

export function IconButton({ icon: Icon, label, solid, ...rest }: IconProps) {
  return (
    <button
      type="button"
      className={solid ? styles.solid : styles.icon}
      aria-label={label}
      title={rest["aria-haspopup"] ? undefined : label}
      {...rest}
    >
      <Icon />
    </button>
  );
}
