import { useState } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Model, Overview } from "../api/generated";
import { allModels, matches } from "../models/roster";
import { hasWholeScale, levelName, movedLevel, reasoningCase } from "../models/wording";
import { attempt } from "../ui/Alerts";
import { Input } from "../ui/fields";
import { Entry, Group } from "../ui/layout";
import { Segmented } from "../ui/Segmented";
import { Badge } from "../ui/Status";
import styles from "./Settings.module.css";

const mostShown = 6;

/** Each model's reasoning level. A long list starts with the models in use, and the rest are found by name. */
export function ModelLevels({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const [query, setQuery] = useState("");
  // Taken once, so that a row stays under the pointer when its level changes.
  const [tuned] = useState(
    () =>
      new Set(
        allModels(overview)
          .filter(({ level }) => level !== "auto")
          .map(({ id }) => id),
      ),
  );
  const models = allModels(overview);
  if (models.length === 0) return null;

  const rank = ({ id }: Model) => (id === overview.default ? 0 : tuned.has(id) ? 1 : 2);
  const found = models.filter((model) => matches(model, query)).sort((a, b) => rank(a) - rank(b));
  const filter = models.length > mostShown && (
    <div className={styles.filter}>
      <Input
        aria-label={t("models.search")}
        placeholder={t("models.search")}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
      />
    </div>
  );
  return (
    <Group title={t("settings.levels")} aside={filter}>
      {found.slice(0, mostShown).map((model) => (
        <ModelLevel
          key={model.id}
          model={model}
          provider={overview.providers.find(({ id }) => id === model.provider)?.label}
        />
      ))}
      {found.length === 0 && <Entry detail={t("models.noMatch")} />}
      {found.length > mostShown && <Entry detail={t("settings.moreModels", { count: found.length - mostShown })} />}
      <Entry detail={`${t("reasoning.warning")}. ${t("settings.levelsApply")}`} />
    </Group>
  );
}

function ModelLevel({ model, provider }: { model: Model; provider?: string }) {
  const { t } = useTranslation();
  const title = (
    <>
      {model.label} <span className={styles.provider}>{provider}</span>
    </>
  );
  const detail = model.tools ? reasoningCase(model) : `${reasoningCase(model)}. ${t("mode.needsTools")}`;
  if (model.reasoning !== "adjustable") {
    return <Entry title={title} detail={detail} controls={<Badge>{t(`reasoning.fixed.${model.reasoning}`)}</Badge>} />;
  }

  const scale = (
    <Segmented
      label={t("settings.levelOf", { model: model.label })}
      value={model.level}
      options={model.levels.map((level) => ({
        value: level,
        label: levelName(level),
        hint: t(`reasoning.uses.${level}`),
      }))}
      onChange={(level) => attempt(ordered.setLevel(model.id, level))}
    />
  );
  const whole = hasWholeScale(model);
  return (
    <Entry title={title} detail={detail} controls={!whole && scale}>
      {whole && <div>{scale}</div>}
      {(whole || model.level !== "auto") && (
        <p className="dim small">
          {levelName(model.level)}: {t(`reasoning.uses.${model.level}`).toLowerCase()}
        </p>
      )}
      {model.saved && (
        <p className="toned small" data-tone="warn">
          {movedLevel(model)}
        </p>
      )}
    </Entry>
  );
}
