import { Menu as Base } from "@base-ui/react/menu";
import { Check, type LucideIcon } from "lucide-react";
import { useRef } from "react";
import { Menu } from "./Menu";
import styles from "./popup.module.css";
import type { Anchored } from "./popups";

interface Props extends Anchored {
  label: string;
  /** `key` tells apart actions whose labels may be the same, and `current` marks the choice in force. */
  actions: { key?: string; label: string; icon: LucideIcon; danger?: boolean; current?: boolean; run(): void }[];
}

export function ActionMenu({ actions, ...menu }: Props) {
  const chosen = useRef(false);
  // The focus goes back first, so that an action can take it from there to a text box or a dialog.
  function choose(run: () => void) {
    chosen.current = true;
    menu.anchor.focus();
    run();
  }
  return (
    <Menu {...menu} focusMoved={() => chosen.current}>
      {actions.map(({ key, label, icon: Icon, danger, current, run }) => (
        <Base.Item
          key={key ?? label}
          aria-current={current || undefined}
          className={styles.item}
          data-tone={danger ? "bad" : undefined}
          onClick={() => choose(run)}
        >
          <Icon /> <span className="grow clip">{label}</span>
          {current && <Check className="toned" data-tone="accent" />}
        </Base.Item>
      ))}
    </Menu>
  );
}
