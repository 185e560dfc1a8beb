//! Every test, in one program, so that it is linked once.

mod check;
mod docs;
mod exchange;
mod hints;
mod languages;
mod monkey;
mod outside;
mod pictures;
mod playing;
mod properties;
mod reloading;
mod saves;
mod scenarios;
mod screens;
mod solver;
mod sound;
mod structure;
mod support;
mod sync;
mod translating;
mod typography;
mod voice;
mod window;
