//! `gamblor control`, against a stand-in for Home Assistant on loopback.

mod command;
mod household;
mod month;
mod rounds;
mod shapes;
mod stand_in;
