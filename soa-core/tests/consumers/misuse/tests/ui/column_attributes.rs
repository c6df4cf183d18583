// With no serde here, each `#[serde(..)]` is an error of the compiler's too.
use soa_core::prelude::*;

#[derive(Soa)]
#[soa(derive(Fields))]
struct OnFields {
    #[serde(skip)] //~ serde's `skip` does not apply to a column: write `#[soa(skip)]`
    a: u8,
    #[serde(default, skip_serializing)] //~ serde's `skip_serializing` does not apply
    b: u8,
    #[cfg_attr(all(), serde(skip_deserializing))] //~ serde's `skip_deserializing` does not apply
    c: u8,
    #[serde(skip_serializing_if = "is_secret")] //~ serde's `skip_serializing_if` does not apply
    d: u8,
    #[serde(with = "module")] //~ serde's `with` does not run on a column: give the field a type
    e: u8,
    #[serde(serialize_with = "write")] //~ serde's `serialize_with` does not run
    f: u8,
    #[soa(default, rename = "G")]
    #[serde(deserialize_with = "check")] //~ serde's `deserialize_with` does not run
    g: u8,
    #[serde(rename(serialize = "H"))] //~ serde's `rename` does not name a column: write
    h: u8,
    #[serde(flatten)] //~ serde's `flatten` does not apply
    i: u8,
    #[serde_as(as = "DisplayFromStr")] //~ `serde_as` does not run
    j: u8,
    #[serde(not_invented_yet)] //~ serde's `not_invented_yet` does not run
    k: u8,
}

#[derive(Soa)]
#[soa(derive(Fields))]
#[serde(try_from = "Raw")] //~ serde's `try_from` does not apply to columns
#[serde(from = "Raw")] //~ serde's `from` does not apply to columns
#[serde(into = "Raw")] //~ serde's `into` does not apply to columns
#[serde(rename_all = "camelCase")] //~ serde's `rename_all` does not name columns: write
struct OnTheStruct {
    hit_points: u8,
}

#[derive(Soa)]
#[soa(derive(Fields))]
#[soa(skip)] //~ `skip` goes on a field
struct Clashing {
    a: u8,
    #[soa(rename = "a")]
    b: u8, //~ two columns are named `a`
    #[soa(rename = c)] //~ with the name in quotes
    c: u8,
    #[soa(skip, retired)] //~ remove `skip` or `retired`
    d: u8,
    #[soa(default, default)] //~ `default` is given twice
    e: u8,
    #[soa(default = "one")] //~ `default` takes no value
    f: u8,
}

#[derive(Soa)]
#[soa(derive(Fields))] //~ with no column to count the rows
struct Nothing(#[soa(skip)] u8, #[soa(retired)] u8);

#[derive(Soa)]
struct Unlisted {
    #[soa(cold, skip)] //~ `skip` applies only where columns are stored by name
    token: String,
}

fn main() {}
