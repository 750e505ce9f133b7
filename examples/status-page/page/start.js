import start from "./status_page.js";

await start();
