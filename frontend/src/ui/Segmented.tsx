import { useId } from "react";
import styles from "./Segmented.module.css";

interface Props<T> {
  label: string;
  value: T;
  options: { value: T; label: string; hint?: string; disabled?: boolean }[];
  onChange(value: T): void;
}

/** A row of choices of which one is in force. */
export function Segmented<T extends string>({ label, value, options, onChange }: Props<T>) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={styles.track}>
      {options.map((option) => (
        <span key={option.value} className={styles.segment} data-active={option.value === value ? "" : undefined}>
          <input
            type="radio"
            name={name}
            aria-label={option.label}
            title={option.hint}
            checked={option.value === value}
            disabled={option.disabled}
            onChange={() => onChange(option.value)}
          />
          <span aria-hidden="true">{option.label}</span>
        </span>
      ))}
    </div>
  );
}
