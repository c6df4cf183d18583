//! Annotated code keeps the rules of its own edition.

use crate::scratch::Scratch;

const PROGRAM: &str = r#"
    extern crate soa_core;

    macro_rules! checks {
        ($name:ident, $sum:expr, $(#[$attribute:meta])*) => {
            $(#[$attribute])*
            mod $name {
                use std::cell::RefCell;
                use std::rc::Rc;

                struct Lease { rate: f32, _held: Rc<()> }

                pub fn captures() -> usize {
                    let resource = Rc::new(());
                    let lease = || Lease { rate: 2.0, _held: resource.clone() };
                    let _cast = { let it = lease(); move || it.rate as u32 };
                    let _method = { let it = lease(); move || it.rate.sin() };
                    let _chained = { let it = lease(); move || 1.0 + (it.rate * 2.0).sin() };
                    let _path = { let it = lease(); move || f32::sin(it.rate) };
                    let _arms = { let it = lease(); move || match it.rate { 0.0 => 0, _ => 1 } };
                    let _fragment = { let it = lease(); move || it.rate * $sum };
                    Rc::strong_count(&resource)
                }

                struct Noisy<'a>(&'a RefCell<String>, char, f32);

                impl<'a> Drop for Noisy<'a> {
                    fn drop(&mut self) { self.0.borrow_mut().push(self.1) }
                }

                fn tail(log: &RefCell<String>, scale: &f32) -> u8 {
                    let _local = Noisy(log, 'l', 0.0);
                    (Noisy(log, 't', 1.0).2.exp() * scale) as u8
                }

                pub fn drops() -> String {
                    let log = RefCell::new(String::new());
                    tail(&log, &2.0);
                    if let 0 = Noisy(&log, 'c', 3.0).2 as u8 {} else { log.borrow_mut().push('e') }
                    log.into_inner()
                }
            }
        };
    }
    checks!(plain, 1.0 + 2.0,);
    checks!(annotated, 1.0 + 2.0, #[soa_core::vectorize]);

    fn main() {
        assert_eq!(annotated::captures(), plain::captures());
        assert_eq!(annotated::drops(), plain::drops());
    }
"#;

const OLD_SYNTAX: &str = "
    #[soa_core::vectorize]
    pub fn later(async: f32, dyn: &Fn(f32) -> f32) -> u8 { dyn(async) as u8 }
";

#[test]
#[cfg_attr(any(emulated, miri, sanitizer), ignore = "runs cargo")]
fn captures_and_temporaries_are_as_in_the_edition() {
    for (edition, more) in [("2015", OLD_SYNTAX), ("2018", ""), ("2021", "")] {
        let (name, program) = (format!("edition-{edition}"), format!("{PROGRAM}{more}"));
        let files = [("src/main.rs", &*program)];
        Scratch { name: &name, edition, manifest: "", files: &files }.cargo("run");
    }
}
