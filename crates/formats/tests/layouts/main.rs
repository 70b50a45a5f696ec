//! The readers of other judges' layouts, held to the model that they make.

mod damage;
mod dmoj;
mod ejudge;
mod hydro;
mod italian;
mod keys;
mod library_checker;
mod sinol;
mod support;
mod themis;
mod tps;
mod uoj;
