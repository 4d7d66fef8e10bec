//! Every test that drives the real binary. They are one program so that it is linked once.

mod capture;
mod dev_task;
mod images;
mod lore;
mod money;
mod notes;
mod setup;
mod support;
mod tables;
mod todos;
mod vault;
