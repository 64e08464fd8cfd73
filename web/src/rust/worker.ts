import { answer, initSync } from "../../pkg/secateur_web";
import { work } from "./call";

work((module) => {
  initSync({ module });
  return answer;
});
