import { ExternalLink } from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import { useAction } from "../api/useAction";
import { useLoad } from "../api/useLoad";
import type { Place } from "../markdown/place";
import { Lines } from "../transcript/Lines";
import { Button } from "../ui/Button";
import { Literal } from "../ui/Literal";
import { Loading, Notice, ProblemNotice } from "../ui/Status";
import styles from "./files.module.css";
import { Modal } from "./Modal";

function centre(box: HTMLElement | null) {
  box?.querySelector("[data-picked]")?.scrollIntoView({ block: "center" });
}

/** A quick look at the place in a file that an answer names. */
export function PlaceDialog({ project, place, onClose }: { project: string; place: Place; onClose(): void }) {
  const { t } = useTranslation();
  const { path, line = 0, last = line } = place;
  const { value, problem } = useLoad(useCallback(() => api.readExcerpt(project, path, line), [project, path, line]));
  const editor = useAction();
  const end = value ? value.from + value.lines.length - 1 : 0;
  return (
    <Modal
      viewer
      title={<Literal text={(value?.path ?? path) + (line ? `:${line}` : "")} />}
      notice={
        <>
          {value && line > end && <Notice tone="warn">{t("place.beyond", { end })}</Notice>}
          <ProblemNotice problem={editor.problem} />
        </>
      }
      onClose={onClose}
      buttons={
        <>
          <span className="grow dim small">{value && t("place.lines", { from: value.from, to: end })}</span>
          <Button
            icon={ExternalLink}
            disabled={editor.busy}
            onClick={() => editor.run(() => api.openInEditor(project, path, line).then(onClose))}
          >
            {t("changes.openInEditor")}
          </Button>
        </>
      }
    >
      {!value && (problem ? <ProblemNotice problem={problem} /> : <Loading />)}
      {value && (
        <div ref={centre} className={styles.excerpt}>
          <Lines
            path={value.path}
            lines={value.lines.map((text, offset) => ({ kind: "context", number: value.from + offset, text }))}
            picking={{ from: line - value.from, to: last - value.from + 1 }}
          />
        </div>
      )}
    </Modal>
  );
}
