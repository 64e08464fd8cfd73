//! A file of positions, as bytes.

#![no_main]

// The command line's readers are private, so they are taken in by path.
#[path = "../../crates/secateur-shell/src/input/listing.rs"]
mod listing;
#[path = "../../crates/secateur-shell/src/input/text.rs"]
mod text;

use std::io::BufReader;

use libfuzzer_sys::fuzz_target;
use text::Line;

fuzz_target!(|bytes: &[u8]| {
    let Some(found) = entries(bytes, 8192) else { return };
    assert!(found.is_sorted_by(|a, b| a.number < b.number));
    for Line { text, .. } in &found {
        assert!(!text.is_empty() && text.trim() == text && !text.starts_with('#'), "{text:?}");
    }
    assert_eq!(entries(bytes, 3).as_ref(), Some(&found), "a pipe may deliver any pieces");

    // How the file was saved changes nothing.
    let Some(plain) = str::from_utf8(bytes).ok().filter(|text| !text.contains('\r')) else {
        return;
    };
    let marked = format!("\u{feff}{plain}");
    let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
    let endings = |ending| plain.replace('\n', ending).into_bytes();
    for saved in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), endings("\r\n"), endings("\r")]
    {
        assert_eq!(entries(&saved, 8192).as_ref(), Some(&found));
    }
});

fn entries(bytes: &[u8], piece: usize) -> Option<Vec<Line>> {
    let text = text::decoded(BufReader::with_capacity(piece, bytes)).unwrap();
    listing::entries(text).collect::<Result<_, _>>().ok()
}
