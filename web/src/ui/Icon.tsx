const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7z",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-3",
  redo: "M16 4l5 5-5 5M21 9H10a5.5 5.5 0 0 0 0 11h3",
  tick: "M4 13l5 5L20 6",
  close: "M6 6l12 12M18 6L6 18",
  link: "M9 15l6-6M11 6l1-1a4.5 4.5 0 0 1 7 7l-1 1M13 18l-1 1a4.5 4.5 0 0 1-7-7l1-1",
  theme: "M12 3a9 9 0 1 0 9 9 7 7 0 0 1-9-9z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  cut: "M8.5 8L20 19M8.5 16L20 5M3 6a3 3 0 1 0 6 0 3 3 0 1 0-6 0M3 18a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface Props {
  icon: keyof typeof PATHS;
  label: string;
  onClick: () => void;
  /** Not `disabled`, which would throw away the keyboard's focus. */
  spent?: boolean;
}

export function IconButton({ icon, label, onClick, spent }: Props) {
  return (
    <button
      type="button"
      class="square"
      aria-label={label}
      title={label}
      aria-disabled={spent}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
