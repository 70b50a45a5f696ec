//! The search on a fake target, with no process and no clock.

mod doubts;
mod fake;
mod feedback;
mod finding;
mod limits;
mod order;
mod parts;
mod skipping;
mod without_spec;
