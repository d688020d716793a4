import { t } from "i18next";
import { api } from "../api/bridge";
import type { Attachment, Problem } from "../api/generated";

/** A file on its way into a draft. Nothing is read before `add`. */
export interface Incoming {
  /** Why it must not be read. */
  problem?: Problem;
  add(id: string): Promise<Attachment>;
}

/** A paste with more characters than this would bury the message that it is in. */
const longestPaste = 10_000;

/** The limits of the backend, which would refuse a file only once it had all been read. */
const megabytesOf = (file: Blob) => (file.type.startsWith("image/") ? 32 : 8);

function base64(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

function fromBlob(name: string, file: Blob): Incoming {
  const megabytes = megabytesOf(file);
  const tooLarge = { code: "attachment.tooLarge", args: { name, megabytes: String(megabytes) } };
  return {
    problem: file.size > megabytes << 20 ? tooLarge : undefined,
    add: async (id) => api.addAttachment(id, name, await base64(file)),
  };
}

export const fromFiles = (files: Iterable<File>) => Array.from(files, (file) => fromBlob(file.name, file));

async function fromPaths(paths: Promise<string[]>): Promise<Incoming[]> {
  return (await paths).map((path) => ({ add: (id) => api.attachFile(id, path) }));
}

/** WebKitGTK says that there are addresses, and hides those of files. */
const hidesFiles = (data: DataTransfer) => data.types.includes("text/uri-list") && !data.getData("text/uri-list");

/** WebKitGTK leaves an image out of a paste, but lets the page read the clipboard during one. */
async function clipboardImages(): Promise<Incoming[]> {
  const items = await navigator.clipboard.read().catch(() => []); // an empty clipboard is refused
  const images = items.filter((item) => item.types.includes("image/png")).map((item) => item.getType("image/png"));
  return (await Promise.all(images)).map((image) => fromBlob(t("attachments.pastedImage"), image));
}

/** What a paste attaches, or nothing if it is text for the box. */
export function pasted(data: DataTransfer): Incoming[] | Promise<Incoming[]> | undefined {
  const text = data.getData("text/plain");
  // Office programs put a picture of the text beside it.
  if (data.files.length > 0 && !(text && data.types.includes("text/html"))) return fromFiles(data.files);
  if (hidesFiles(data)) return fromPaths(api.copiedFiles());
  if (text.length > longestPaste) return [fromBlob(t("attachments.pastedText"), new Blob([text]))];
  return text ? undefined : clipboardImages();
}

export const mayHoldFiles = (data: DataTransfer | null): data is DataTransfer =>
  data?.types.some((type) => type === "Files" || type === "text/uri-list") ?? false;

/** What a drop attaches, or nothing if it is a link. */
export function dropped(data: DataTransfer): Incoming[] | Promise<Incoming[]> | undefined {
  if (data.files.length > 0) return fromFiles(data.files);
  return hidesFiles(data) ? fromPaths(api.droppedFiles()) : undefined;
}
