import { Redo2, Undo2 } from "lucide-react";
import { use } from "react";
import { useTranslation } from "react-i18next";
import type { UndoEntry } from "../api/generated";
import ending from "../transcript/EndingRow.module.css";
import { Literal } from "../ui/Literal";
import { BackButton } from "./buttons";
import { Review } from "./review";

const namedFiles = 12;

/** An undo in the transcript, from where it can be undone in its turn. */
export function UndoRow({ entry: { set, files } }: { entry: UndoEntry }) {
  const { t } = useTranslation();
  const { show } = use(Review);
  return (
    <div className={`${ending.facts} ${ending.undo}`}>
      <button type="button" className={ending.fact} title={t("changes.review")} onClick={() => show(set)}>
        <Undo2 /> {files.length > 0 ? t("undo.row", { count: files.length }) : t("undo.rowFolders")}
      </button>{" "}
      <span className={ending.fact}>
        <Literal className="clip" text={files.slice(0, namedFiles).join(", ")} />
      </span>{" "}
      <div className={ending.actions}>
        <BackButton
          icon={Redo2}
          request={{ kind: "undo", scope: { set }, again: true }}
          label={t("undo.again")}
          text={t("undo.again")}
        />
      </div>
    </div>
  );
}
