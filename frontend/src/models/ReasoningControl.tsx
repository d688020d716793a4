import { Brain, ChevronDown } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Model } from "../api/generated";
import { Button } from "../ui/Button";
import { deferred } from "../ui/deferred";
import popupStyles from "../ui/popup.module.css";
import { Popover, usePopup } from "../ui/popups";
import { levelName, movedLevel, reasoningCase } from "./wording";

const LevelMenu = deferred(async () => (await import("./LevelMenu")).LevelMenu);

/** The chat bar's control for how long a model reasons. With nothing to adjust, it says why. */
export function ReasoningControl({ model }: { model: Model }) {
  const { t } = useTranslation();
  const adjustable = model.reasoning === "adjustable";
  const { trigger, popup } = usePopup(adjustable ? "menu" : "dialog");
  const level = model.reasoning === "adjustable" ? levelName(model.level) : t(`reasoning.fixed.${model.reasoning}`);
  const moved = movedLevel(model);
  return (
    <>
      <Button
        look="quiet"
        icon={Brain}
        aria-label={t("reasoning.label", { level })}
        aria-description={moved ?? reasoningCase(model)}
        {...trigger}
      >
        <span className={moved ? "clip toned" : "clip"} data-tone="warn">
          {level}
        </span>
        {adjustable && <ChevronDown className="chevron" />}
      </Button>
      {popup && adjustable && <LevelMenu {...popup} model={model} />}
      {popup && !adjustable && (
        <Popover {...popup} label={t("reasoning.title")} align="start">
          <h2 className={popupStyles.heading}>{t("reasoning.title")}</h2>
          <p className={popupStyles.note}>{reasoningCase(model)}</p>
        </Popover>
      )}
    </>
  );
}
