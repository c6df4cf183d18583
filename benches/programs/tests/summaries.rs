//! Each form of a program ends as its baseline does.

use soa_programs::PROGRAMS;

#[test]
#[cfg_attr(debug_assertions, ignore = "it takes minutes unless it is optimised")]
fn every_form_matches_its_baseline() {
    for program in &PROGRAMS {
        let baseline = (program.on_vec)(1);
        let forms = [Some(program.annotated), Some(program.ported), program.approximated];
        for form in forms.into_iter().flatten() {
            assert_eq!(baseline.check(&form(1)), Ok(()), "{}", program.name);
        }
    }
}
