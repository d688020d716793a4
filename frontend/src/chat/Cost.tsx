import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import type { Spend } from "../api/generated";
import { cost, number, tokens } from "../i18n/format";
import { Button } from "../ui/Button";
import styles from "../ui/popup.module.css";
import { Popover, usePopup } from "../ui/popups";

const kinds = ["input", "cached", "cacheWrite", "output", "reasoning"] as const;

/** What a turn or a conversation has cost, opening to its tokens. Nothing, until something is spent. */
export function Cost({ spend, of }: { spend: Spend; of: "turn" | "conversation" }) {
  const { t } = useTranslation();
  const { trigger, popup } = usePopup("dialog");
  const total = spend.input + (spend.cached ?? 0) + (spend.cacheWrite ?? 0) + spend.output;
  if (total === 0) return null;
  const title = t(`cost.${of}`);
  const summary = `${t("cost.tokens", { tokens: (spend.estimated ? "~" : "") + tokens(total) })} · ${cost(spend)}`;
  return (
    <>
      <Button look="quiet" aria-label={`${title}: ${summary}`} {...trigger}>
        <span className="small">{summary}</span>
      </Button>
      {popup && (
        <Popover {...popup} label={title} side={of === "turn" ? "top" : "bottom"}>
          <h2 className={styles.heading}>{title}</h2>
          <dl className={styles.figures}>
            {kinds
              .filter((kind) => spend[kind])
              .map((kind) => (
                <Fragment key={kind}>
                  <dt>{t(`cost.kinds.${kind}`)}</dt>
                  <dd>{number(spend[kind] ?? 0)}</dd>
                </Fragment>
              ))}
            <dt>{t("cost.total")}</dt>
            <dd>{cost(spend)}</dd>
          </dl>
          {spend.estimated && <p className={styles.note}>{t("cost.estimated")}</p>}
          {spend.unpriced && <p className={styles.note}>{t("cost.unpriced")}</p>}
        </Popover>
      )}
    </>
  );
}
