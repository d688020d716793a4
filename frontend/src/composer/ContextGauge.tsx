import { FoldVertical } from "lucide-react";
import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Context, Status } from "../api/generated";
import { number } from "../i18n/format";
import { useModel } from "../models/roster";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import popupStyles from "../ui/popup.module.css";
import { Popover, usePopup } from "../ui/popups";
import styles from "./ContextGauge.module.css";
import { leastPercent, percentOf, scaledParts } from "./context";

const nearlyFullPercent = 80;

/** How full the chosen model's window is and with what, and the way to make room. */
export function ContextGauge({ status }: { status: Status }) {
  const { t } = useTranslation();
  const { trigger, popup } = usePopup("dialog");
  const context = { ...status.context, window: useModel(status.model)?.context || status.context.window };
  if (context.window === 0) return null;
  const percent = percentOf(context.used, context.window);
  const share = `${context.estimated ? "~" : ""}${percent}%`;

  function obstacle() {
    if (status.compacting) return t("context.compacting");
    if (status.turn) return t("context.busy");
    return percent < leastPercent ? t("context.tooEmpty", { least: leastPercent }) : undefined;
  }
  const why = obstacle();

  function compact() {
    popup?.onClose();
    attempt(api.compact(status.id));
  }

  return (
    <>
      <Button look="quiet" className={styles.gauge} aria-label={t("context.label", { share })} {...trigger}>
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
          <div className={styles.details}>
            <h2 className={popupStyles.heading}>{t("context.label", { share })}</h2>
            <Breakdown context={context} />
            <footer>
              <p className="dim small grow">{why ?? t("context.compactHint")}</p>
              <Button icon={FoldVertical} disabled={why !== undefined} aria-description={why} onClick={compact}>
                {t("context.compact")}
              </Button>
            </footer>
          </div>
        </Popover>
      )}
    </>
  );
}

function Breakdown({ context }: { context: Context }) {
  const { t } = useTranslation();
  const { used, window, estimated } = context;
  const parts = scaledParts(context);
  const about = estimated ? "~" : "";
  return (
    <>
      <div className={styles.meter}>
        {parts.map(({ kind, tokens }) => (
          <span key={kind} data-part={kind} style={{ width: `${(100 * tokens) / window}%` }} />
        ))}
      </div>
      <dl className={popupStyles.figures}>
        {parts.map(({ kind, tokens }) => (
          <Fragment key={kind}>
            <dt>
              <span className={styles.swatch} data-part={kind} /> {t(`context.parts.${kind}`)}
            </dt>
            <dd className="dim">~{number(tokens)}</dd>
          </Fragment>
        ))}
        <dt>{t("context.used")}</dt>
        <dd>{about + number(used)}</dd>
        <dt>{t("context.free")}</dt>
        <dd>{about + number(Math.max(0, window - used))}</dd>
        <dt>{t("context.window")}</dt>
        <dd>{number(window)}</dd>
      </dl>
      {used > 0 && <p className={popupStyles.note}>{t(estimated ? "context.estimated" : "context.counted")}</p>}
    </>
  );
}
