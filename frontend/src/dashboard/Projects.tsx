import { Folder, FolderX } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Sidebar as Listing } from "../api/generated";
import { recentProjects } from "../sidebar/listing";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { Entry, Group } from "../ui/layout";
import { relinkProject, showProject } from "../window/navigation";
import styles from "./Dashboard.module.css";

const mostShown = 6;

export function Projects({ listing }: { listing: Listing }) {
  const { t } = useTranslation();
  const projects = recentProjects(listing).slice(0, mostShown);
  if (projects.length === 0) return null;
  const conversationsIn = (path: string) => listing.conversations.filter(({ project }) => project === path).length;
  return (
    <Group title={t("projects.title")}>
      {projects.map(({ path, name, missing }) => (
        <Entry
          key={path}
          icon={missing ? <FolderX className="toned" data-tone="warn" /> : <Folder className="dim" />}
          title={
            <button type="button" className={styles.title} onClick={() => attempt(showProject(path))}>
              {name}
            </button>
          }
          detail={
            <div className="clip">
              {missing && `${t("sidebar.missing")} · `}
              {path}
            </div>
          }
          controls={
            missing ? (
              <Button aria-description={name} onClick={() => attempt(relinkProject(path))}>
                {t("sidebar.relink")}
              </Button>
            ) : (
              <span className="dim small">{t("projects.conversations", { count: conversationsIn(path) })}</span>
            )
          }
        />
      ))}
    </Group>
  );
}
