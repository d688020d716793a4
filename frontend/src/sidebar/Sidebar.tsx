import { LayoutDashboard, Orbit, PictureInPicture2, Search, Settings, SquarePen } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Sidebar as Listing } from "../api/generated";
import { useStore } from "../api/store";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { chords } from "../ui/keys";
import { useNow } from "../ui/useNow";
import { newConversation, place, searching, showDashboard, showSettings } from "../window/navigation";
import { ProjectSection } from "./ProjectSection";
import styles from "./Sidebar.module.css";

export function Sidebar({ listing }: { listing: Listing }) {
  const { t } = useTranslation();
  const { settings, conversation } = useStore(place) ?? {};
  const now = useNow(60_000);
  const projects = listing.projects.toSorted((a, b) => Number(a.quick ?? false) - Number(b.quick ?? false));
  return (
    <nav aria-label={t("sidebar.title")} className={styles.sidebar}>
      <div className={styles.brand}>
        <Orbit /> Kosmo
      </div>
      <div className={styles.actions}>
        <Button look="row" icon={SquarePen} chord={chords.newConversation} onClick={() => attempt(newConversation())}>
          <span className="clip">{t("sidebar.newConversation")}</span>
        </Button>
        <Button look="row" icon={Search} chord={chords.search} onClick={() => searching.set(true)}>
          {t("palette.title")}
        </Button>
        <Button
          look="row"
          icon={LayoutDashboard}
          aria-current={settings || conversation ? undefined : "page"}
          onClick={showDashboard}
        >
          {t("dashboard.title")}
        </Button>
      </div>
      <div className={styles.projects}>
        {projects.map((project) => (
          <ProjectSection
            key={project.path}
            project={project}
            conversations={listing.conversations.filter((summary) => summary.project === project.path)}
            current={settings ? undefined : conversation}
            now={now}
          />
        ))}
      </div>
      <div className={styles.actions}>
        <Button look="row" icon={PictureInPicture2} onClick={() => attempt(api.toggleAssistant())}>
          {t("assistant.title")}
        </Button>
        <Button
          look="row"
          icon={Settings}
          aria-current={settings ? "page" : undefined}
          onClick={() => showSettings(settings ?? "ai")}
        >
          {t("settings.title")}
        </Button>
      </div>
    </nav>
  );
}
