import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import type { Access } from "../api/generated";
import { Literal } from "../ui/Literal";
import { Warning } from "./details";
import styles from "./QuestionCard.module.css";
import { readArguments, served } from "./served";

export function HostDetails({ access: { path: host, detail = "" } }: { access: Access }) {
  const { t } = useTranslation();
  return (
    <>
      <dl className={styles.arguments}>
        <dt>{t("question.host")}</dt>
        <dd>
          <Literal className={styles.subject} text={host} />
        </dd>
        <dt>{t("question.address")}</dt>
        <dd>
          <Literal className={styles.subject} text={detail} />
        </dd>
      </dl>
      {isElsewhere(detail, host) && <Warning text={t("question.redirected")} />}
      <p className="dim small">{t("question.access.host")}</p>
    </>
  );
}

function isElsewhere(address: string, host: string): boolean {
  const [asked, reached] = [address, `http://${host}`].map((url) => (URL.canParse(url) ? new URL(url).hostname : ""));
  return Boolean(asked && reached) && asked !== reached;
}

export function ServerDetails({ access: { path, detail = "" } }: { access: Access }) {
  const { t } = useTranslation();
  const names = served(path);
  const entries = readArguments(detail.trim() || "{}");
  return (
    <>
      <p className={styles.pieces}>
        {t("question.tool")} <Literal className={styles.piece} text={names?.tool ?? path} />{" "}
        {names && (
          <>
            {t("question.ofServer")} <Literal className={styles.piece} text={names.server} />
          </>
        )}
      </p>
      {!entries && <Literal className={styles.subject} text={detail} />}
      {entries?.length === 0 && <p className="dim small">{t("question.noArguments")}</p>}
      {entries && entries.length > 0 && (
        <dl className={styles.arguments}>
          {entries.map(({ name, value }, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a name may be repeated
            <Fragment key={place}>
              <dt>
                <Literal text={name} />
              </dt>
              <dd>
                <Literal className={styles.subject} text={value} />
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
      <p className="dim small">{t("question.access.mcp")}</p>
    </>
  );
}
