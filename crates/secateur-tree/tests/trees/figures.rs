//! The pictures in the documentation are what the library draws. `REDRAW=1` writes them anew.

use std::{env, fs};

use secateur_tree::{Comparison, Exercise, Family, Format, Rules, Subject, Tree};

use crate::explain;

const CHANCE: &str = "[chance(4, 8), chance(0.75: 1, 0.25: 9)]";
const PLAYERS: &str = "[[(3,3,3), (4,2,3)], [(1,7,1), (6,1,2), (0,8,1)]]";

#[test]
fn the_documentation_has_todays_pictures() {
    let rules = Rules::new();
    let tree = |text| explain(text, rules).render(Format::Svg);
    let growth = Comparison::of_family(Family::new(4, 6).trials(100), &rules).unwrap();
    let players = Tree::read_payoffs(PLAYERS, 3).unwrap();
    for (name, picture) in [
        ("shallow-cutoff", tree("[[3,5],[2,9]]")),
        ("deep-cutoff", tree("[5,[[3,[4,9]]]]")),
        ("search", Exercise::new(&[2; 4]).deep_cutoff(true).seed(4).render(Format::Svg, true)),
        ("chance", explain(CHANCE, rules.bounds(0.into(), 10.into())).render(Format::Svg)),
        ("players", players.explain(&rules.sum(9.into())).unwrap().render(Format::Svg)),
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
