import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Problem } from "../api/generated";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { ProblemNotice } from "../ui/Status";

/** A mistake in config.toml, if there is one, and the way to have the mended file read. */
export function ConfigProblem({ problem }: { problem?: Problem }) {
  const { t } = useTranslation();
  const reload = <Button onClick={() => attempt(api.refreshModels())}>{t("settings.reload")}</Button>;
  return <ProblemNotice problem={problem} actions={reload} />;
}
