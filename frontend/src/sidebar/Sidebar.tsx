import { FolderOpen, Orbit, Settings, SquarePen } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Sidebar as Listing } from "../api/generated";
import { useStore } from "../api/store";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { chords } from "../ui/keys";
import { useNow } from "../ui/useNow";
import { newConversation, openProject, place, showSettings } from "../window/navigation";
import { ProjectSection } from "./ProjectSection";
import styles from "./Sidebar.module.css";

export function Sidebar({ listing }: { listing: Listing }) {
  const { t } = useTranslation();
  const { screen, conversation } = useStore(place) ?? {};
  const now = useNow(60_000);
  return (
    <nav aria-label={t("sidebar.title")} className={styles.sidebar}>
      <div className={styles.brand}>
        <Orbit /> Kosmo
      </div>
      <div className={styles.actions}>
        <Button look="row" icon={SquarePen} chord={chords.newConversation} onClick={() => attempt(newConversation())}>
          {t("sidebar.newConversation")}
        </Button>
        <Button look="row" icon={FolderOpen} chord={chords.openProject} onClick={() => attempt(openProject())}>
          {t("sidebar.openProject")}
        </Button>
      </div>
      <div className={styles.projects}>
        {listing.projects.map((project) => (
          <ProjectSection
            key={project.path}
            project={project}
            conversations={listing.conversations.filter((summary) => summary.project === project.path)}
            current={screen === "chat" ? conversation : undefined}
            now={now}
          />
        ))}
      </div>
      <div className={styles.actions}>
        <Button
          look="row"
          icon={Settings}
          aria-current={screen === "settings" ? "page" : undefined}
          onClick={showSettings}
        >
          {t("settings.title")}
        </Button>
      </div>
    </nav>
  );
}
