import { FolderOpen } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Sidebar as Listing } from "../api/generated";
import { useStore } from "../api/store";
import { mirror } from "../api/watch";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { TitleBar } from "../ui/layout";
import { Loading, ProblemNotice } from "../ui/Status";
import { openProject } from "../window/navigation";
import styles from "./Dashboard.module.css";
import { Waiting, Working } from "./Glances";
import { Projects } from "./Projects";
import { Spending } from "./Spending";
import { Start } from "./Start";
import { Widget } from "./Widget";

/** The home screen. */
export function Dashboard({ listing }: { listing: Listing }) {
  const { t } = useTranslation();
  const { value: board, problem } = useStore(useMemo(() => mirror(api.dashboard), []));
  const begun = listing.conversations.some(({ title }) => title);
  return (
    <>
      <TitleBar title={t("dashboard.title")}>
        <span className="grow" />
        <Button icon={FolderOpen} onClick={() => attempt(openProject())}>
          {t("sidebar.openProject")}
        </Button>
      </TitleBar>
      <div className={styles.scroller}>
        <div className={styles.board}>
          <div className={styles.present}>
            <ProblemNotice problem={problem} />
            {!board && !problem && <Loading />}
            {board && !begun && <Start hasProjects={listing.projects.some(({ quick }) => !quick)} />}
            {board && begun && <Waiting glances={board.waiting} listing={listing} />}
            {board && <Working glances={board.working} listing={listing} />}
          </div>
          <Widget />
          <div className={styles.past}>
            {board && <Spending days={board.days} />}
            {board && <Projects listing={listing} />}
          </div>
        </div>
      </div>
    </>
  );
}
