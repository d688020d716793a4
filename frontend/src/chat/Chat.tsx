import { type ReactNode, useCallback, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Status } from "../api/generated";
import { usePart } from "../api/store";
import { ChangesButton } from "../changes/buttons";
import { Reviewer } from "../changes/Reviewer";
import { Composer } from "../composer/Composer";
import { createDraft } from "../composer/draft";
import { Jobs } from "../composer/Jobs";
import { Queue } from "../composer/Queue";
import { isOpen } from "../plan/citations";
import { PlanBar } from "../plan/PlanBar";
import { ShowPlan, usePanel } from "../plan/usePanel";
import { QuestionCard } from "../question/QuestionCard";
import type { TranscriptHandle } from "../transcript/Transcript";
import type { Sought } from "../transcript/useSeek";
import { attempt } from "../ui/Alerts";
import { deferred } from "../ui/deferred";
import { chords, isEscape, useKey } from "../ui/keys";
import { Loading, ProblemNotice } from "../ui/Status";
import styles from "./Chat.module.css";
import { CompactProblem } from "./CompactProblem";
import { createFeed } from "./feed";
import { Opening } from "./Opening";
import { useProjectName } from "./project";
import { RetryNotice } from "./RetryNotice";
import { useMarkRead, useVisible } from "./visible";

const Transcript = deferred(async () => (await import("../transcript/Transcript")).Transcript, <Loading />);
const PlanPanel = deferred(async () => (await import("../plan/PlanPanel")).PlanPanel, <Loading />);
const ChangesPanel = deferred(async () => (await import("../changes/ChangesPanel")).ChangesPanel, <Loading />);
const HoldCard = deferred(async () => (await import("../plan/HoldCard")).HoldCard);

interface Props {
  id: string;
  /** Draws what the surface puts above the transcript. */
  header?(status: Status | undefined): ReactNode;
  /** The small size, for a widget or a floating window. */
  compact?: boolean;
  /** Whether Esc stops the turn, as it does by default. */
  escStops?: boolean;
  /** Takes the conversation to a larger surface. The plan offers it, where room is short. */
  onExpand?(): void;
}

/** A whole conversation, at whatever size its parent gives it. */
export function Chat(props: Props) {
  return <Conversation key={props.id} {...props} />;
}

function Conversation({ id, header, compact, escStops = true, onExpand }: Props) {
  const { t } = useTranslation();
  const feed = useMemo(() => createFeed(id), [id]);
  const draft = useMemo(() => createDraft(id), [id]);
  const status = usePart(feed, (state) => state.status);
  const problem = usePart(feed, (state) => state.problem);
  const begun = usePart(feed, (state) => state.total > 0);
  const transcript = useRef<TranscriptHandle>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  const panel = usePanel(status);
  const project = useProjectName(status?.project);
  const { question, plan } = status ?? {};

  const focusComposer = useCallback(() => input.current?.focus(), []);
  const [sought, setSought] = useState<Sought>();
  const { uncover } = panel;
  const showItem = useCallback(
    (index: number) => {
      uncover();
      setSought({ index });
    },
    [uncover],
  );
  useVisible({ id, focusComposer, showItem });
  useMarkRead(id, status?.unread === true);
  useKey(chords.focusComposer, focusComposer);
  useKey(isEscape, () => attempt(ordered.stop(id)), escStops && Boolean(status?.turn || status?.compacting));

  function suggest(text: string) {
    if (!draft.get().trim()) draft.edit(text);
    focusComposer();
  }

  const follow = () => transcript.current?.follow();
  const reviewing = panel.shown !== undefined && panel.tab === "changes";

  return (
    <ShowPlan value={panel.show}>
      <Reviewer id={id} status={status} onShow={panel.showChanges} onSent={follow}>
        <div ref={panel.frame} className={styles.frame} data-compact={compact || undefined}>
          <div className={styles.chat} data-plan={panel.shown}>
            {header && (
              <div className={styles.top}>
                {header(status)}
                {(project || Boolean(status?.recordings)) && (
                  <div className={styles.changes}>
                    <ChangesButton
                      open={reviewing}
                      onClick={() => (reviewing ? panel.close() : panel.showChanges("all"))}
                    />
                  </div>
                )}
              </div>
            )}
            <div className={styles.body}>
              <div className={styles.stage} data-asking={question !== undefined}>
                <div className={styles.story} inert={panel.shown === "sheet"}>
                  {begun && <Transcript ref={transcript} feed={feed} sought={sought} />}
                  {!begun && status && <Opening status={status} onSuggest={suggest} />}
                  {!status && !problem && <Loading />}
                </div>
                {status && reviewing && (
                  <div className={styles.plan}>
                    <ChangesPanel status={status} panel={panel} onDone={focusComposer} />
                  </div>
                )}
                {status && plan && panel.shown && !reviewing && (
                  <div className={styles.plan}>
                    <PlanPanel status={status} latest={plan} panel={panel} onDone={focusComposer} onExpand={onExpand} />
                  </div>
                )}
              </div>
              {status && question && (
                <div className={styles.question}>
                  {question.kind === "evidence" ? (
                    <HoldCard status={status} hold={question} onAnswered={focusComposer} />
                  ) : (
                    <QuestionCard conversation={id} question={question} onAnswered={focusComposer} />
                  )}
                </div>
              )}
            </div>
            <div className={styles.dock}>
              <ProblemNotice problem={problem} />
              <CompactProblem feed={feed} />
              {status?.turn?.retry && <RetryNotice retry={status.turn.retry} />}
              {status && (
                <div className={styles.trays}>
                  <Jobs conversation={id} jobs={status.jobs} />
                  <Queue status={status} onDone={focusComposer} />
                </div>
              )}
              {plan && isOpen(plan) && !panel.shown && <PlanBar plan={plan} />}
              <Composer ref={input} draft={draft} status={status} onSent={follow} />
            </div>
            <p role="status" className="unseen">
              {status && t(`activity.${status.activity}`)}
            </p>
          </div>
        </div>
      </Reviewer>
    </ShowPlan>
  );
}
