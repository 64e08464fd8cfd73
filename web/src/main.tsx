import { App } from "./App";
import { load } from "./rust/load";
import { start } from "./start";

await start(load(), App);
