import { useTranslation } from "react-i18next";
import type { Context } from "../api/generated";
import { number } from "../i18n/format";
import { Button } from "../ui/Button";
import popupStyles from "../ui/popup.module.css";
import { Popover, usePopup } from "../ui/popups";
import styles from "./Composer.module.css";

const nearlyFullPercent = 80;

export function ContextGauge({ context }: { context: Context }) {
  const { t } = useTranslation();
  const { trigger, popup } = usePopup("dialog");
  if (context.window === 0 || context.used === 0) return null;
  const percent = Math.round((100 * context.used) / context.window);
  const about = context.estimated ? "~" : "";
  const share = `${about}${percent}%`;
  return (
    <>
      <Button look="quiet" aria-label={t("context.label", { share })} {...trigger}>
        <svg
          viewBox="0 0 16 16"
          aria-hidden="true"
          className={styles.ring}
          data-tone={percent < nearlyFullPercent ? "accent" : "warn"}
        >
          <circle cx="8" cy="8" r="6" />
          <circle cx="8" cy="8" r="6" pathLength="100" strokeDasharray={`${percent} 100`} />
        </svg>
        {share}
      </Button>
      {popup && (
        <Popover {...popup} label={t("context.title")}>
          <h2 className={popupStyles.heading}>{t("context.title")}</h2>
          <dl className={popupStyles.figures}>
            <dt>{t("context.used")}</dt>
            <dd>{about + number(context.used)}</dd>
            <dt>{t("context.free")}</dt>
            <dd>{about + number(Math.max(0, context.window - context.used))}</dd>
            <dt>{t("context.window")}</dt>
            <dd>{number(context.window)}</dd>
          </dl>
          <p className={popupStyles.note}>{t(context.estimated ? "context.estimated" : "context.counted")}</p>
        </Popover>
      )}
    </>
  );
}
