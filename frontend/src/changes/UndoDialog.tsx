import { use } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Scope } from "../api/generated";
import { Button } from "../ui/Button";
import { Modal } from "./Modal";
import { Preview, Refusal } from "./Preview";
import { Review } from "./review";
import { usePreview } from "./usePreview";

interface Props {
  id: string;
  scope: Scope;
  path?: string;
  again?: boolean;
  onClose(): void;
}

export function UndoDialog({ id, scope, path, again, onClose }: Props) {
  const { t } = useTranslation();
  const { busy } = use(Review);
  const previewing = usePreview(id, scope, path);
  const { count, current, applying, refusal, apply } = previewing;
  const what = path ? "file" : again ? "again" : scope.set ? "turn" : "all";
  return (
    <Modal
      title={t(`undo.titles.${what}`)}
      text={t("undo.text")}
      notice={<Refusal problem={refusal} />}
      onClose={onClose}
      buttons={
        <>
          <span role="status" className="grow dim small">
            {busy ? t("plan.busy") : current && (count > 0 ? t("undo.count", { count }) : t("undo.noneTicked"))}
          </span>
          <Button onClick={onClose}>{t("common.cancel")}</Button>
          <Button
            look="primary"
            disabled={busy || applying || !current || count === 0}
            onClick={() => apply((selection) => ordered.undo(id, scope, selection).then(onClose))}
          >
            {t("undo.confirm")}
          </Button>
        </>
      }
    >
      <Preview previewing={previewing} />
    </Modal>
  );
}
