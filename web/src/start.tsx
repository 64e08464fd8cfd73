import { render, type ComponentType } from "preact";
import { connect, type Rust } from "./rust";

/** Shows `Page` once the WebAssembly is loaded, or else why it is not. */
export async function start(loading: Promise<Rust>, Page: ComponentType) {
  const root = document.getElementById("app") ?? document.body;
  const page = await loading.then(connect).then(
    () => <Page />,
    (error: unknown) => (
      <p class="splash" role="alert">
        The page could not start: {String(error)}
      </p>
    ),
  );
  root.replaceChildren();
  render(page, root);
}
