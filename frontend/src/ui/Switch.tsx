import styles from "./Switch.module.css";

export function Switch({ label, on, onChange }: { label: string; on: boolean; onChange(on: boolean): void }) {
  return (
    <button
      type="button"
      role="switch"
      aria-label={label}
      aria-checked={on}
      className={styles.switch}
      onClick={() => onChange(!on)}
    />
  );
}
