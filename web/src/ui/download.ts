const TYPES = { svg: "image/svg+xml", csv: "text/csv", md: "text/markdown", tex: "text/x-tex" };

export function download(name: string, extension: keyof typeof TYPES, text: string) {
  // Without the byte order mark, Excel misreads α and ∞.
  const parts = extension === "csv" ? ["\ufeff", text] : [text];
  const href = URL.createObjectURL(new Blob(parts, { type: TYPES[extension] }));
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
