import { usePart } from "../api/store";
import { projectAt, sidebar } from "../sidebar/listing";

/** A listed project's name. The folder that stands in for having no project has none, and may not be listed yet. */
export function useProjectName(path = ""): string | undefined {
  return usePart(sidebar, ({ value }) => {
    const project = projectAt(value, path);
    return project?.quick ? undefined : project?.name;
  });
}
