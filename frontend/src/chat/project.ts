import { usePart } from "../api/store";
import { folderName } from "../i18n/format";
import { sidebar } from "../sidebar/listing";

/** What to call a project's folder: nothing if it only stands in for having no project, or while that is unknown. */
export function useProjectName(path: string | undefined): string | undefined {
  return usePart(sidebar, ({ value }) => {
    if (!path || !value || value.projects.some((project) => project.quick && project.path === path)) return undefined;
    return folderName(path);
  });
}
