//! Another attribute macro sees the user's own code, and its output is still rewritten.

use crate::scratch::Scratch;

const MANIFEST: &str = "[package]\nname = 'others'\nedition = '2024'\n[lib]\nproc-macro = true\n";

const MACROS: &str = r##"
    use proc_macro::TokenStream;

    #[proc_macro_attribute]
    pub fn inspect(_: TokenStream, item: TokenStream) -> TokenStream {
        let text = item.to_string();
        assert!(["__soa", "inline", "loop", "fallbacks"].iter().all(|it| !text.contains(it)), "{text}");
        item
    }

    /// Adds `inspect` below every other attribute.
    #[proc_macro_attribute]
    pub fn inspect_later(_: TokenStream, item: TokenStream) -> TokenStream {
        item.to_string().replacen("pub fn", "#[others::inspect] pub fn", 1).parse().unwrap()
    }
"##;

const PROGRAM: &str = "
    use others::{inspect, inspect_later};
    use soa_core::{math::approx, vectorize};

    #[inspect]
    #[vectorize(approx)]
    fn above(x: &f32) -> f32 { x.sin() }

    #[vectorize(approx, crate = \"::soa_core\")]
    #[inspect]
    #[inspect_later]
    pub fn below(x: &f32) -> f32 { match *x { 0.0 => 0.0, _ => x.sin() } }

    #[vectorize(approx)]
    mod inside {
        use super::inspect;
        use soa_core::vectorize as renamed;

        pub struct Wave;

        impl Wave {
            #[cfg_attr(all(), allow(unused), inspect)]
            pub fn method(x: &f32) -> f32 { x.sin() }
        }

        #[inspect]
        impl Wave {
            pub fn block(x: &f32) -> f32 { x.sin() }
        }

        #[inspect]
        pub trait Provided {
            fn provided(x: &f32) -> f32 { x.sin() }
        }

        impl Provided for Wave {}

        #[inspect]
        pub const DATA: fn() = { fn nothing() {} nothing };

        pub fn nested(x: &f32) -> f32 {
            #[inspect]
            fn inner(x: &f32) -> f32 { x.sin() }
            inner(x)
        }

        #[renamed(approx)]
        pub fn twice(x: &f32) -> f32 { x.sin() }
    }

    fn main() {
        use inside::*;
        DATA();
        for function in [above, below, Wave::method, Wave::block, Wave::provided, nested, twice] {
            assert_eq!(function(&1e9), approx::sin(1e9));
        }
        assert!((approx::sin(1e9) - 1e9_f32.sin()).abs() > 1e-3);
    }
";

#[test]
#[cfg_attr(any(emulated, miri, sanitizer), ignore = "runs cargo")]
fn other_macros_run_first() {
    let files =
        [("others/Cargo.toml", MANIFEST), ("others/src/lib.rs", MACROS), ("src/main.rs", PROGRAM)];
    let manifest = "others = { path = 'others' }";
    Scratch { name: "other-macros", edition: "2024", manifest, files: &files }.cargo("run");
}
