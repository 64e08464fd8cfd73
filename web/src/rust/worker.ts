import { initSync } from "../../pkg/secateur_web";
import { call, type Request } from "./call";

addEventListener("message", ({ data }: MessageEvent<Request & { module: WebAssembly.Module }>) => {
  const { module, ...request } = data;
  initSync({ module });
  postMessage({ reply: call(request, (soFar) => postMessage({ soFar })) });
});
