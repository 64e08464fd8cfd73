import { render } from "preact";
import { App } from "./App";
import { load } from "./rust";

const root = document.getElementById("app") ?? document.body;
const page = await load().then(
  () => <App />,
  (error: unknown) => (
    <p class="splash" role="alert">
      Secateur could not start: {String(error)}
    </p>
  ),
);
root.replaceChildren();
render(page, root);
