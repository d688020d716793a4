import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Sidebar as Listing, Overview, Problem } from "../api/generated";
import { useStore } from "../api/store";
import { recallTheme } from "../appearance/theme";
import { recallZoom, useZoomKeys } from "../appearance/zoom";
import { roster } from "../models/roster";
import { ConfigProblem } from "../providers/ConfigProblem";
import { projectAt, sidebar } from "../sidebar/listing";
import { Sidebar } from "../sidebar/Sidebar";
import { Alerts, attempt } from "../ui/Alerts";
import { Boundary } from "../ui/Boundary";
import { IconButton } from "../ui/Button";
import { deferred } from "../ui/deferred";
import { Failure } from "../ui/Failure";
import { chords, useKey } from "../ui/keys";
import { Confirm } from "../ui/popups";
import { Loading, ProblemNotice } from "../ui/Status";
import styles from "./App.module.css";
import { ConversationScreen } from "./ConversationScreen";
import {
  confirmingQuit,
  newConversation,
  openProject,
  place,
  quit,
  recallPlace,
  searching,
  showDashboard,
  toggleSettings,
} from "./navigation";

const Dashboard = deferred(async () => (await import("../dashboard/Dashboard")).Dashboard, <Loading />);
const Settings = deferred(async () => (await import("../settings/Settings")).Settings, <Loading />);
const Welcome = deferred(async () => (await import("../welcome/Welcome")).Welcome, <Loading />);
const Palette = deferred(async () => (await import("../palette/Palette")).Palette);

/** The main window. */
export function App() {
  const { t } = useTranslation();
  const quitting = useStore(confirmingQuit);
  useKey(chords.quit, quit);
  useZoomKeys();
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
  return problem ? <Unavailable problem={problem} /> : <Loading />;
}

/** What could not be recalled without an engine is recalled when it comes. */
function Unavailable({ problem }: { problem: Problem }) {
  useEffect(() => () => attempt(Promise.all([recallTheme(), recallZoom(), recallPlace()])), []);
  return <Failure problem={problem} />;
}

function Workspace({ overview, listing }: { overview: Overview; listing: Listing }) {
  const { t } = useTranslation();
  const now = useStore(place);
  const paletteOpen = useStore(searching);
  const [dismissed, setDismissed] = useState<string>();
  useKey(chords.newConversation, () => attempt(newConversation()));
  useKey(chords.openProject, () => attempt(openProject()));
  useKey(chords.search, () => searching.set(true));
  useKey(chords.dashboard, showDashboard);
  useKey(chords.settings, toggleSettings);

  function screen() {
    if (!now) return <Loading />;
    if (now.settings) return <Settings overview={overview} page={now.settings} />;
    const summary = listing.conversations.find(({ id }) => id === now.conversation);
    if (!summary) return <Dashboard listing={listing} />;
    return <ConversationScreen summary={summary} project={projectAt(listing, summary.project)} />;
  }

  return (
    <>
      <Sidebar listing={listing} />
      <main className={styles.main}>
        <Boundary key={now?.settings ? "settings" : now?.conversation}>{screen()}</Boundary>
        <div className={styles.notices}>
          <ProblemNotice
            problem={listing.notice?.code === dismissed ? undefined : listing.notice}
            tone="warn"
            actions={
              <IconButton icon={X} label={t("common.dismiss")} onClick={() => setDismissed(listing.notice?.code)} />
            }
          />
          {!now?.settings && <ConfigProblem problem={overview.problem} />}
        </div>
      </main>
      {paletteOpen && <Palette listing={listing} onClose={() => searching.set(false)} />}
    </>
  );
}
