import { FolderOpen, Orbit, SquarePen, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Sidebar as Listing, Overview } from "../api/generated";
import { useStore } from "../api/store";
import { roster } from "../models/roster";
import { ConfigProblem } from "../providers/ConfigProblem";
import { Sidebar } from "../sidebar/Sidebar";
import { Alerts, attempt } from "../ui/Alerts";
import { Boundary } from "../ui/Boundary";
import { Button, IconButton } from "../ui/Button";
import { deferred } from "../ui/deferred";
import { chords, useKey } from "../ui/keys";
import { Empty } from "../ui/layout";
import { Confirm } from "../ui/popups";
import { Loading, ProblemNotice } from "../ui/Status";
import styles from "./App.module.css";
import { ConversationScreen } from "./ConversationScreen";
import { confirmingQuit, newConversation, openProject, place, sidebar, toggleSettings } from "./navigation";

const Settings = deferred(async () => (await import("../settings/Settings")).Settings, <Loading />);
const Welcome = deferred(async () => (await import("../welcome/Welcome")).Welcome, <Loading />);

/** The main window. */
export function App() {
  const { t } = useTranslation();
  const quitting = useStore(confirmingQuit);
  return (
    <div className={styles.app}>
      <Boundary>
        <Content />
      </Boundary>
      <Alerts />
      {quitting && (
        <Confirm
          title={t("quit.title")}
          text={t("quit.text")}
          action={t("quit.action")}
          onConfirm={api.quit}
          onClose={() => confirmingQuit.set(false)}
        />
      )}
    </div>
  );
}

function Content() {
  const models = useStore(roster);
  const listing = useStore(sidebar);
  if (models.value?.chosen === false) return <Welcome overview={models.value} />;
  if (models.value && listing.value) return <Workspace overview={models.value} listing={listing.value} />;
  const problem = models.problem ?? listing.problem;
  if (!problem) return <Loading />;
  return (
    <div className={styles.failure}>
      <ProblemNotice problem={problem} />
    </div>
  );
}

function Workspace({ overview, listing }: { overview: Overview; listing: Listing }) {
  const { t } = useTranslation();
  const now = useStore(place);
  const [dismissed, setDismissed] = useState<string>();
  useKey(chords.newConversation, () => attempt(newConversation()));
  useKey(chords.openProject, () => attempt(openProject()));
  useKey(chords.settings, toggleSettings);

  function screen() {
    if (!now) return <Loading />;
    if (now.screen === "settings") return <Settings overview={overview} />;
    const summary = listing.conversations.find(({ id }) => id === now.conversation);
    if (!summary) return <Start hasProjects={listing.projects.length > 0} />;
    const project = listing.projects.find(({ path }) => path === summary.project);
    return <ConversationScreen summary={summary} project={project} />;
  }

  return (
    <>
      <Sidebar listing={listing} />
      <main className={styles.main}>
        <Boundary key={`${now?.screen} ${now?.conversation}`}>{screen()}</Boundary>
        <div className={styles.notices}>
          <ProblemNotice
            problem={listing.notice?.code === dismissed ? undefined : listing.notice}
            tone="warn"
            actions={
              <IconButton icon={X} label={t("common.dismiss")} onClick={() => setDismissed(listing.notice?.code)} />
            }
          />
          {now?.screen === "chat" && <ConfigProblem problem={overview.problem} />}
        </div>
      </main>
    </>
  );
}

function Start({ hasProjects }: { hasProjects: boolean }) {
  const { t } = useTranslation();
  const wording = hasProjects ? "start.noConversation" : "start.noProject";
  return (
    <Empty icon={Orbit} title={t(`${wording}.title`)} text={t(`${wording}.text`)}>
      {hasProjects && (
        <Button look="primary" icon={SquarePen} onClick={() => attempt(newConversation())}>
          {t("start.begin")}
        </Button>
      )}
      <Button look={hasProjects ? "outline" : "primary"} icon={FolderOpen} onClick={() => attempt(openProject())}>
        {t("start.open")}
      </Button>
    </Empty>
  );
}
