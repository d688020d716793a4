import app from "./app.json";
import chat from "./chat.json";
import composer from "./composer.json";

export default { ...app, ...chat, ...composer };

export const problems = import.meta.glob("./*.json", {
  base: "../../../../backend/problem/locales/en",
  eager: true,
  import: "default",
});
