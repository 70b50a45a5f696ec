//! The readers of tps, CMS's Italian format, `cms.txt` and sinol, held to the model that they make.

mod damage;
mod italian;
mod sinol;
mod support;
mod tps;
