import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Problem, UndoChanged, UndoClash } from "../api/generated";
import { Button } from "../ui/Button";
import { Literal } from "../ui/Literal";
import { Badge, Loading, Notice, ProblemNotice } from "../ui/Status";
import { Counts } from "./Counts";
import { FileDiff } from "./FileCard";
import { FileLine } from "./FileLine";
import styles from "./Preview.module.css";
import { isEmpty, overwrites, stopped, stops } from "./selection";
import type { Previewing } from "./usePreview";

const firstRows = 8;
const moreRows = 200;

/** What an undo would do, in the groups that the user decides on. */
export function Preview({ previewing }: { previewing: Previewing }) {
  const { t } = useTranslation();
  const { preview, problem, ticks, setTicks, diffOf } = previewing;
  if (!preview) return problem ? <ProblemNotice problem={problem} /> : <Loading />;
  if (isEmpty(preview)) return <Notice>{t("undo.nothing")}</Notice>;

  const { edits, commands, folders, uncovered } = preview;
  const inTheWay = stopped(preview, ticks);
  // A clash between the two groups goes away when both are ticked.
  const conflicts = preview.conflicts.filter(
    ({ path, why }) => inTheWay.has(path) || (why !== "byCommand" && why !== "byEdit"),
  );
  const file = (one: UndoChanged) => (
    <File key={one.path} file={one} inConflict={inTheWay.has(one.path)} diffOf={diffOf} />
  );
  const tick = (group: "edits" | "commands") => ({
    checked: ticks[group],
    onChange: (on: boolean) => setTicks({ ...ticks, [group]: on }),
  });
  return (
    <>
      {edits.length > 0 && (
        <Group title={t("undo.edits")} tick={tick("edits")}>
          <Some of={edits} draw={file} />
        </Group>
      )}
      {(commands.length + folders.length > 0 || conflicts.some((clash) => clash.commands)) && (
        <Group title={t("undo.commands")} text={t("undo.commandsText")} tick={tick("commands")}>
          <Some of={commands} draw={file} />
          <Some of={folders} draw={(path) => <Named key={path} path={path} text={t("undo.folder")} />} />
        </Group>
      )}
      {conflicts.length > 0 && (
        <Group title={t("undo.conflicts")} text={t("undo.conflictsText")} tone="warn">
          <Some of={conflicts} draw={(clash) => <Conflict key={clash.path} clash={clash} previewing={previewing} />} />
        </Group>
      )}
      {uncovered.length > 0 && (
        <Group title={t("undo.uncovered")} text={t("undo.uncoveredText")}>
          <Some
            of={uncovered}
            draw={({ path, reason }) => <Named key={`${path} ${reason}`} path={path} text={t(`undo.gaps.${reason}`)} />}
          />
        </Group>
      )}
    </>
  );
}

/** Why the engine would not go ahead. */
export function Refusal({ problem }: { problem?: Problem }) {
  const { t } = useTranslation();
  if (problem?.code !== "undo.conflict") return <ProblemNotice problem={problem} />;
  return <Notice tone="warn">{t("undo.movedOn", { path: problem.args?.path })}</Notice>;
}

interface GroupProps {
  title: string;
  text?: string;
  tone?: "warn";
  tick?: { checked: boolean; onChange(on: boolean): void };
  children: ReactNode;
}

function Group({ title, text, tone, tick, children }: GroupProps) {
  return (
    <section aria-label={title} className={styles.group} data-tone={tone} data-ticked={tick?.checked}>
      <header>
        {tick ? (
          <label className={styles.tick}>
            <input type="checkbox" checked={tick.checked} onChange={(event) => tick.onChange(event.target.checked)} />
            <strong>{title}</strong>
          </label>
        ) : (
          <h3>{title}</h3>
        )}
        {text && <p className="dim small">{text}</p>}
      </header>
      {children}
    </section>
  );
}

/** The start of a list that may be very long, so that it cannot bury the groups below it. */
function Some<T>({ of, draw }: { of: T[]; draw(entry: T): ReactNode }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(firstRows);
  return (
    <>
      {of.slice(0, shown).map(draw)}
      {of.length > shown && (
        <div className={styles.row}>
          <Button look="quiet" onClick={() => setShown(shown + moreRows)}>
            {t("undo.more", { count: of.length - shown })}
          </Button>
        </div>
      )}
    </>
  );
}

function File({ file, inConflict, diffOf }: { file: UndoChanged; inConflict: boolean; diffOf: Previewing["diffOf"] }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <div className={styles.file}>
      <FileLine path={file.path} open={open} onToggle={() => setOpen(!open)}>
        <Counts of={file} />{" "}
        <Badge tone={inConflict ? "warn" : file.kind === "created" ? "bad" : "plain"}>
          {t(`undo.effects.${inConflict ? "conflict" : file.kind}`)}
        </Badge>
      </FileLine>
      {open &&
        (file.binary ? (
          <p className={`${styles.row} dim small`}>{t("changes.lacks.binary.long")}</p>
        ) : (
          <FileDiff path={file.path} diffOf={diffOf} />
        ))}
    </div>
  );
}

function Named({ path, text, children }: { path: string; text: string; children?: ReactNode }) {
  const { t } = useTranslation();
  return (
    <div className={styles.row}>
      <div className="grow">
        {path === "./" ? t("undo.project") : <Literal text={path} />}
        <p className="dim small">{text}</p>
      </div>
      {children}
    </div>
  );
}

function Conflict({ clash, previewing: { ticks, setTicks } }: { clash: UndoClash; previewing: Previewing }) {
  const { t } = useTranslation();
  const { path, why, hash } = clash;
  function pick(on: boolean) {
    const overwrite = new Map(ticks.overwrite);
    if (on) overwrite.set(path, hash);
    else overwrite.delete(path);
    setTicks({ ...ticks, overwrite });
  }
  return (
    <Named path={path} text={t(`undo.causes.${why}`)}>
      {why !== "blocked" && (
        <label className={styles.tick}>
          <input
            type="checkbox"
            aria-label={t("undo.overwriteFile", { path })}
            checked={overwrites(clash, ticks)}
            disabled={!stops(clash, ticks)}
            onChange={(event) => pick(event.target.checked)}
          />
          {t("undo.overwrite")}
        </label>
      )}
    </Named>
  );
}
