import app from "./app.json";
import chat from "./chat.json";

export default { ...app, ...chat };

export const problems = import.meta.glob("./*.json", {
  base: "../../../../backend/problem/locales/it",
  eager: true,
  import: "default",
});
