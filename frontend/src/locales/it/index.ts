import app from "./app.json";
import chat from "./chat.json";

export default { ...app, ...chat };
