//! Finds a student's function in their source, and rewrites the source so that it is given each size.
//!
//! `syntax` parses a file, and `outline` lists its functions, calls and variables in the same terms for
//! every language. Among those, `recursion` finds the function and `trail` follows its size back to where
//! it is set. `call` works out a call of our own, which `statements` writes out, and `rewrite` changes the source. A `plan`
//! holds the results.

mod call;
mod outline;
pub mod plan;
mod recursion;
mod rewrite;
mod statements;
mod syntax;
mod trail;
