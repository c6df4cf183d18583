//! Runs the code in the README and the docs, as doctests.
#![cfg(doctest)]

#[doc = include_str!("../../../../../README.md")]
struct Readme;

#[doc = include_str!("../../../../../docs/choosing.md")]
struct Choosing;

#[doc = include_str!("../../../../../docs/moving.md")]
struct Moving;

#[doc = include_str!("../../../../../docs/arrow.md")]
struct Arrow;
