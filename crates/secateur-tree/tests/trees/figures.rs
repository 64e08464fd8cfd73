//! The pictures in the documentation are what the library draws. `REDRAW=1` writes them anew.

use std::{env, fs};

use secateur_tree::{Comparison, Exercise, Family, Format, Rules};

use crate::explain;

#[test]
fn the_documentation_has_todays_pictures() {
    let rules = Rules::new();
    let tree = |text| explain(text, rules).render(Format::Svg);
    let growth = Comparison::of_family(Family::new(4, 6).trials(100), &rules).unwrap();
    for (name, picture) in [
        ("shallow-cutoff", tree("[[3,5],[2,9]]")),
        ("deep-cutoff", tree("[5,[[3,[4,9]]]]")),
        ("search", Exercise::new(&[2; 4]).deep_cutoff(true).seed(4).render(Format::Svg, true)),
        ("growth", growth.render(Format::Svg)),
    ] {
        let path = format!("{}/../../docs/img/{name}.svg", env!("CARGO_MANIFEST_DIR"));
        let picture = picture.unwrap();
        if env::var_os("REDRAW").is_some() {
            fs::write(&path, &picture).unwrap();
        }
        let saved = fs::read_to_string(&path).unwrap();
        assert!(saved.lines().eq(picture.lines()), "{name}.svg is stale: test again with REDRAW=1");
    }
}
