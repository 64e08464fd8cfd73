import { IconButton } from "./Icon";

/** The page follows the system until this is pressed: a projector may want the other theme. */
export function ThemeSwitch() {
  const toggle = () => {
    const { dataset } = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  };
  return <IconButton icon="theme" label="Switch between light and dark" onClick={toggle} />;
}
