//! One program for all the tests, as linking Arrow takes longer than running them.

mod attributes;
mod export;
mod files;
mod import;
mod maps;
mod names;
mod support;
mod values;
