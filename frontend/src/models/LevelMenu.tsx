import { Menu as Base } from "@base-ui/react/menu";
import { Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Level, Model } from "../api/generated";
import { attempt } from "../ui/Alerts";
import { Menu } from "../ui/Menu";
import popupStyles from "../ui/popup.module.css";
import type { Anchored } from "../ui/popups";
import styles from "./models.module.css";
import { levelName, movedLevel, reasoningCase } from "./wording";

export function LevelMenu({ model, ...popup }: Anchored & { model: Model }) {
  const { t } = useTranslation();
  return (
    <Menu {...popup} label={t("reasoning.title")} side="top">
      <Base.RadioGroup
        className={styles.levels}
        value={model.level}
        onValueChange={(level: Level) => attempt(ordered.setLevel(model.id, level))}
      >
        <Base.GroupLabel className={popupStyles.label}>{reasoningCase(model)}</Base.GroupLabel>
        {model.levels.map((level) => (
          <Base.RadioItem
            key={level}
            value={level}
            closeOnClick
            aria-label={levelName(level)}
            aria-description={t(`reasoning.uses.${level}`)}
            className={popupStyles.item}
          >
            <span className={styles.level}>{levelName(level)}</span>
            <span className="grow dim small">{t(`reasoning.uses.${level}`)}</span>
            <Check className={styles.check} data-shown={level === model.level} />
          </Base.RadioItem>
        ))}
      </Base.RadioGroup>
      <p className={styles.footnote}>
        {movedLevel(model)} {t("reasoning.warning")}.
      </p>
    </Menu>
  );
}
