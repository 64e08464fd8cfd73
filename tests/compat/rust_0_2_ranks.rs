//! A user's program, written against the corrections of ranks that release 0.2 added.
//!
//! Never edit this file: every later release must compile and pass it.

use secateur::Properties;

#[test]
fn corrected_ranks_are_well_ordered() {
    const MOST: u16 = 300;
    const CORRECTED: Properties = Properties::new().rank_correction(MOST);
    assert_eq!(CORRECTED, CORRECTED.well_ordered());
    assert_ne!(CORRECTED, Properties::new().well_ordered());
}
