//! No wrong line and no lost work, with branches, PO files and files that come back.

mod branches;
mod drafts;
mod edits;
mod fans;
mod flags;
mod foreign;
mod model;
mod po_files;
mod returns;
